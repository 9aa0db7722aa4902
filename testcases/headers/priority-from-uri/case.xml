<case>
  <title>A priority in the address appears in JMSPriority</title>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?priority=8</address>
    <payload><echo xmlns="urn:example">hello</echo></payload>
  </client>
</case>
