<case>
  <title>Characters outside ASCII survive the round trip</title>
  <note>The last one lies outside the Basic Multilingual Plane.</note>
  <rule>payload-sent</rule>
  <rule>payload-delivered</rule>
  <rule>charset-agrees</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">crème brûlée, груши, 梨, 🍐</order></payload>
  </client>
</case>
