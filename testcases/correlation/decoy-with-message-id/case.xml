<case>
  <title>A client that set a correlation ID does not take a reply that bears its message ID</title>
  <rule>response-matched</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <correlation-id>order-7731</correlation-id>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="decoy.xml"/>
  <inject file="response.xml"/>
  <outcome client="succeeds"/>
</case>
