<case>
  <title>With no charset parameter, the byte order mark tells a service that the body is UTF-16</title>
  <note>The bytes start with FF FE, and there is no XML declaration.</note>
  <rule>payload-delivered</rule>
  <rule>charset-supported</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
