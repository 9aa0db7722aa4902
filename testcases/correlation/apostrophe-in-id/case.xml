<case>
  <title>A client finds its response when the correlation ID holds an apostrophe</title>
  <note>In a JMS message selector, an apostrophe must be doubled.</note>
  <rule>response-matched</rule>
  <rule>response-correlation</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <correlation-id>grower's-lot-4</correlation-id>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
