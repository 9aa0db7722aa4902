<case>
  <title>A charset that nobody knows differs from the UTF-8 of the XML, and earns contentTypeMismatch</title>
  <rule>charset-agrees</rule>
  <rule>fault-required</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
