<case>
  <title>Percent-encoded bytes in a destination are UTF-8</title>
  <rule>destination</rule>
  <rule>request-uri-address</rule>
  <soap-version>1.2</soap-version>
  <jndi name="beställningar">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:best%C3%A4llningar</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
