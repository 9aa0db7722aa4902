<case>
  <title>A client does not succeed when the only reply is another client's</title>
  <rule>response-matched</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="decoy.xml"/>
  <outcome client="rejects"/>
</case>
