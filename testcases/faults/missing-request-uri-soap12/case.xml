<case>
  <title>A SOAP 1.2 request with no SOAPJMS_requestURI earns missingRequestURI</title>
  <rule>request-uri-present</rule>
  <rule>fault-required</rule>
  <w3c-test>1107</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
