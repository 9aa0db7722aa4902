<case>
  <title>The header parameters of an address apply to a one-way message too</title>
  <rule>delivery-mode-header</rule>
  <rule>priority-header</rule>
  <rule>expiration-header</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?deliveryMode=NON_PERSISTENT&amp;priority=9&amp;timeToLive=600000</address>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
  </client>
</case>
