<case>
  <title>With nothing set, a request has the JMS defaults</title>
  <rule>default-headers</rule>
  <w3c-test>0012</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
