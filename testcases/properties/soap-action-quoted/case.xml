<case>
  <title>A service accepts a SOAP 1.1 action in quotes, as it is written over HTTP</title>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
