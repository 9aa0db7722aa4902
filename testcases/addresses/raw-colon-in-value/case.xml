<case>
  <title>A raw colon and slash in a parameter value are read, unless the client refuses them</title>
  <note>The grammar of RFC 6167 bars them, but its own example has them.</note>
  <rule>jndi-environment</rule>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?jndi-org.example.store=file:/fruit&amp;priority=6</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="refused" client="refuses"/>
  <outcome name="accepted" client="succeeds" service="delivers"/>
</case>
