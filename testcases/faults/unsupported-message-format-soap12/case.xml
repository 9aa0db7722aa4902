<case>
  <title>A StreamMessage earns unsupportedJMSMessageFormat from a SOAP 1.2 service</title>
  <note>A fault cannot have the type of this request, so it may be bytes or text.</note>
  <rule>message-type</rule>
  <rule>fault-required</rule>
  <w3c-test>1102</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
