<case>
  <title>An action parameter that differs from SOAPJMS_soapAction earns mismatchedSoapAction</title>
  <note>There is no SOAP 1.1 twin, since text/xml has no action parameter.</note>
  <rule>soap-action-agrees</rule>
  <rule>fault-required</rule>
  <w3c-test>1105</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
