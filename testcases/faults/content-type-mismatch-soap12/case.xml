<case>
  <title>A SOAP 1.2 request in UTF-8 that is labelled UTF-16 earns contentTypeMismatch</title>
  <rule>charset-agrees</rule>
  <rule>fault-required</rule>
  <w3c-test>1103</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
