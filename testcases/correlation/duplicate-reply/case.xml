<case>
  <title>A call succeeds though its response arrives twice</title>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <inject file="response.xml"/>
  <outcome client="succeeds"/>
</case>
