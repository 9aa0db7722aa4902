<case>
  <title>SOAP 1.1 with no SOAPJMS_contentType earns a fault in either version from a SOAP 1.2 service</title>
  <note>The standard does not say which version the fault has, or which check comes first.</note>
  <rule>content-type-present</rule>
  <rule>fault-required</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="service-version" service="refuses" response="soap12.xml"/>
  <outcome name="envelope-version" service="refuses" response="soap11.xml"/>
  <outcome name="mismatch" service="refuses" response="mismatch.xml"/>
</case>
