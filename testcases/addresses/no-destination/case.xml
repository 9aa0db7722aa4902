<case>
  <title>A client refuses an address with no destination</title>
  <rule>address-refused</rule>
  <rule>uri-syntax</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:?priority=6</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome client="refuses"/>
</case>
