<case>
  <title>A client should refuse a deliveryMode that does not exist</title>
  <note>No subcode is defined for this. A client that sends all the same earns a warning.</note>
  <rule>setting-valid</rule>
  <rule>uri-parameter-value</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?deliveryMode=DURABLE</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="refused" client="refuses"/>
  <outcome name="sent" client="succeeds" service="delivers"/>
</case>
