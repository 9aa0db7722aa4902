<case>
  <title>A request URI of another scheme earns malformedRequestURI</title>
  <rule>request-uri-syntax</rule>
  <rule>fault-required</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
