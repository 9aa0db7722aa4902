<case>
  <title>A timeToLive of 0 means that the message never expires</title>
  <note>A client that adds it to the clock sends a message that has already expired.</note>
  <rule>expiration-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?timeToLive=0</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
