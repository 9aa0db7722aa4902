<case>
  <title>A client that is told to sends ISO-8859-1, and labels it truly</title>
  <rule>charset-agrees</rule>
  <rule>charset-declared</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>bytes</type>
    <charset>ISO-8859-1</charset>
    <payload><order xmlns="urn:example">crème brûlée à 4 £</order></payload>
  </client>
</case>
