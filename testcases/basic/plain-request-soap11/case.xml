<case>
  <title>A SOAP 1.1 request gets its response, however the client correlates them</title>
  <rule>reply-to-present</rule>
  <rule>response-sent</rule>
  <rule>response-correlation</rule>
  <rule>soap-action-present</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <setting name="soapAction">urn:example:place-order</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
