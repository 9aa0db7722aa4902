<case>
  <title>SOAPJMS_requestIRI does not stand in for SOAPJMS_requestURI</title>
  <note>That was its name in the submission of 2007.</note>
  <rule>request-uri-present</rule>
  <rule>fault-subcode-place</rule>
  <rule>fault-subcode-known</rule>
  <rule>fault-required</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
