<case>
  <title>A destination is decoded after the address is split at ? and &amp;</title>
  <rule>destination</rule>
  <rule>request-uri-address</rule>
  <soap-version>1.1</soap-version>
  <jndi name="R&amp;D orders?">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:R%26D%20orders%3F</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
