<case>
  <title>A MapMessage earns unsupportedJMSMessageFormat, and is not read as an empty body</title>
  <rule>message-type</rule>
  <rule>fault-required</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
