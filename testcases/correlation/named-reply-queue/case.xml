<case>
  <title>A service answers on the permanent queue that JMSReplyTo names</title>
  <rule>response-destination</rule>
  <rule>response-correlation</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
