<case>
  <title>A request may say that it is not a fault</title>
  <rule>is-fault</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
