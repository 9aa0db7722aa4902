<case>
  <title>An ObjectMessage earns unsupportedJMSMessageFormat, with no need to read the object</title>
  <rule>message-type</rule>
  <rule>fault-required</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
