<case>
  <title>A client that is told to sends UTF-16, and labels it truly</title>
  <rule>charset-agrees</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>bytes</type>
    <charset>UTF-16</charset>
    <payload><order xmlns="urn:example">crème brûlée, груши, 梨, 🍐</order></payload>
  </client>
</case>
