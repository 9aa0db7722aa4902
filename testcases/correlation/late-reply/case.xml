<case>
  <title>A client passes over a late response to an earlier request</title>
  <note>The earlier correlation ID is a prefix of this one.</note>
  <rule>response-matched</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <correlation-id>order-12</correlation-id>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="late.xml"/>
  <inject file="response.xml"/>
  <outcome client="succeeds"/>
</case>
