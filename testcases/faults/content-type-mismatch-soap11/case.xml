<case>
  <title>A SOAP 1.1 request in UTF-8 that is labelled UTF-16 earns contentTypeMismatch</title>
  <rule>charset-agrees</rule>
  <rule>fault-required</rule>
  <w3c-test>1003</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
