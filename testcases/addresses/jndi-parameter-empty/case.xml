<case>
  <title>A jndi- parameter with an empty value is still a JNDI property</title>
  <note>RFC 6167 allows an empty value, and leaving a parameter out is not the same as giving one.</note>
  <rule>jndi-environment</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?jndi-org.example.realm=</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
