<case>
  <title>A SOAP 1.1 request with another binding version earns unrecognizedBindingVersion</title>
  <rule>binding-version</rule>
  <rule>fault-required</rule>
  <w3c-test>1001</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
