<case>
  <title>A SOAP 1.2 request gets a response with the same correlation ID</title>
  <note>The content type may repeat the action in its action parameter, and need not.</note>
  <rule>reply-to-present</rule>
  <rule>response-sent</rule>
  <rule>response-correlation</rule>
  <rule>soap-action-present</rule>
  <w3c-test>0102</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <setting name="soapAction">urn:example:place-order</setting>
    <correlation-id>order-7731</correlation-id>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
