<case>
  <title>A SOAP 1.2 request in a TextMessage is answered in a TextMessage</title>
  <rule>message-type</rule>
  <rule>response-message-type</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>text</type>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
