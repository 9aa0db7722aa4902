<case>
  <title>Letter case counts in a destination name</title>
  <rule>destination</rule>
  <rule>request-uri-address</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="Orders">queue://orders.trade</jndi>
  <client>
    <address>jms:jndi:Orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
