<case>
  <title>With no charset parameter, a service follows the XML declaration</title>
  <rule>payload-delivered</rule>
  <rule>charset-supported</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
