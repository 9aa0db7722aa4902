<case>
  <title>A service accepts the default coding, identity, when it is spelt out</title>
  <rule>content-encoding</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
