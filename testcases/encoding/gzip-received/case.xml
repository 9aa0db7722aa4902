<case>
  <title>A service undoes gzip before it applies the charset</title>
  <rule>content-encoding-supported</rule>
  <rule>charset-agrees</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
