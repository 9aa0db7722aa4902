<case>
  <title>A client reads a response in UTF-16 whose content type names no charset</title>
  <note>The charset parameter is optional. Without it, the rules of XML give the encoding.</note>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>bytes</type>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome client="succeeds"/>
</case>
