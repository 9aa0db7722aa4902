<case>
  <title>Characters outside ASCII survive the round trip in a TextMessage</title>
  <rule>payload-sent</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>text</type>
    <payload><order xmlns="urn:example">crème brûlée, груши, 梨, 🍐</order></payload>
  </client>
</case>
