<case>
  <title>A service reads UTF-8 that starts with a byte order mark</title>
  <rule>payload-delivered</rule>
  <rule>charset-agrees</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
