<case>
  <title>An empty request URI earns malformedRequestURI or missingRequestURI</title>
  <note>An empty string is no URI, though a receiver may take it for none.</note>
  <rule>request-uri-syntax</rule>
  <rule>fault-required</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
