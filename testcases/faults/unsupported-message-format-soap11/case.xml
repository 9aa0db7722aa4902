<case>
  <title>A StreamMessage earns unsupportedJMSMessageFormat from a SOAP 1.1 service</title>
  <note>A fault cannot have the type of this request, so it may be bytes or text.</note>
  <rule>message-type</rule>
  <rule>fault-required</rule>
  <w3c-test>1002</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
