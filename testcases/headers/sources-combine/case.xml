<case>
  <title>Each setting is resolved on its own, so the address and the environment combine</title>
  <rule>priority-header</rule>
  <rule>expiration-header</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?priority=6</address>
    <setting name="timeToLive">480000</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
