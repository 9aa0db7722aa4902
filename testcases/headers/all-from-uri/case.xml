<case>
  <title>An address sets all four headers and the target service</title>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <rule>reply-to-name</rule>
  <rule>target-service-present</rule>
  <w3c-test>0005</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?deliveryMode=NON_PERSISTENT&amp;timeToLive=1800000&amp;priority=7&amp;replyToName=replies&amp;targetService=OrderDesk</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <address>jms:jndi:orders?targetService=OrderDesk</address>
  </service>
</case>
