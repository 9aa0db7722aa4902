<case>
  <title>A fault follows the reply queue, correlation ID and message type of its request</title>
  <rule>binding-version</rule>
  <rule>fault-required</rule>
  <rule>response-destination</rule>
  <rule>response-correlation</rule>
  <rule>response-message-type</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
