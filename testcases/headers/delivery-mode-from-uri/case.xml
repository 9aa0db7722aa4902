<case>
  <title>A deliveryMode in the address appears in JMSDeliveryMode</title>
  <rule>delivery-mode-header</rule>
  <rule>response-delivery-mode</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?deliveryMode=NON_PERSISTENT</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
