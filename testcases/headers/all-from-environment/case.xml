<case>
  <title>The environment sets all four headers</title>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <rule>reply-to-name</rule>
  <w3c-test>0008</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <setting name="deliveryMode">NON_PERSISTENT</setting>
    <setting name="timeToLive">2700000</setting>
    <setting name="priority">2</setting>
    <setting name="replyToName">replies</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
