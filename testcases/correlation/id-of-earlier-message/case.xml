<case>
  <title>A correlation ID that looks like a message ID is copied like any other</title>
  <note>JMS lets a client link a message to an earlier one in this way.</note>
  <rule>response-correlation</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
