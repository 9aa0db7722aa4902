<case>
  <title>A vendor's own property does not stand in for SOAPJMS_contentType</title>
  <rule>content-type-present</rule>
  <rule>fault-required</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
