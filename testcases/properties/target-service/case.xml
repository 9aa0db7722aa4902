<case>
  <title>A targetService moves from the address to its own property</title>
  <rule>target-service-present</rule>
  <rule>target-service-value</rule>
  <rule>request-uri-target-service</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?targetService=OrderDesk</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <address>jms:jndi:orders?targetService=OrderDesk</address>
  </service>
</case>
