<case>
  <title>A service reads UTF-16 that the content type announces</title>
  <rule>charset-agrees</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
