<case>
  <title>With the jndi variant, replyToName is looked up in JNDI</title>
  <rule>reply-to-name</rule>
  <rule>response-destination</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
