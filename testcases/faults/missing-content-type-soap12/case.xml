<case>
  <title>A SOAP 1.2 request with no SOAPJMS_contentType earns missingContentType</title>
  <rule>content-type-present</rule>
  <rule>fault-required</rule>
  <w3c-test>1106</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
