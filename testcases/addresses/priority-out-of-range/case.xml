<case>
  <title>A client refuses a priority above 9</title>
  <note>A given priority must appear in JMSPriority, and this one cannot, so no message would conform.</note>
  <rule>address-refused</rule>
  <rule>uri-parameter-value</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?priority=10</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome client="refuses"/>
</case>
