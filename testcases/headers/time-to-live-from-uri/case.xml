<case>
  <title>A timeToLive in the address determines JMSExpiration</title>
  <rule>expiration-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?timeToLive=900000</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
