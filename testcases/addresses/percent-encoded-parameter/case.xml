<case>
  <title>A parameter value is decoded, and only once</title>
  <rule>target-service-value</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?targetService=Fruit%26Veg%2541</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <address>jms:jndi:orders?targetService=Fruit%26Veg%2541</address>
  </service>
</case>
