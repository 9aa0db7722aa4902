<case>
  <title>Priority 0 is a value, and does not mean the default</title>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?priority=0</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
