<case>
  <title>Of a repeated parameter, the last one counts</title>
  <rule>uri-repeated-parameter</rule>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <rule>reply-to-name</rule>
  <w3c-test>0011</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <jndi name="old">queue://orders.retired</jndi>
  <client>
    <address>jms:jndi:orders?deliveryMode=PERSISTENT&amp;timeToLive=300000&amp;priority=9&amp;replyToName=old&amp;deliveryMode=NON_PERSISTENT&amp;timeToLive=1200000&amp;priority=3&amp;replyToName=replies</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
