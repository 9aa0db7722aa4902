<case>
  <title>XML that declares ISO-8859-1 but is labelled UTF-8 earns contentTypeMismatch</title>
  <rule>charset-agrees</rule>
  <rule>fault-required</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
