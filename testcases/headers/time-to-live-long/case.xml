<case>
  <title>A timeToLive of thirty days does not overflow</title>
  <note>The value is a long, and this one does not fit a signed 32-bit integer.</note>
  <rule>expiration-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?timeToLive=2592000000</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
