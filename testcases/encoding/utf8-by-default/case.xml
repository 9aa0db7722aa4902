<case>
  <title>With no charset, byte order mark or declaration, a service reads UTF-8</title>
  <note>The rules of XML apply, and not the old default of text/xml, which was US-ASCII.</note>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
