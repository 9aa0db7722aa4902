<case>
  <title>A JNDI name with a slash is looked up whole, unless the client refuses it</title>
  <note>The printed grammar of RFC 6167 leaves the slash out, but JNDI names commonly have one.</note>
  <rule>destination</rule>
  <rule>request-uri-address</rule>
  <soap-version>1.1</soap-version>
  <jndi name="shop/orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:shop/orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="accepted" client="succeeds" service="delivers"/>
  <outcome name="refused" client="refuses"/>
</case>
