<case>
  <title>A charset in quotes and in lower case is the same charset</title>
  <rule>charset-agrees</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
