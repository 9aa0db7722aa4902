<case>
  <title>Each jndi- parameter becomes a JNDI property, without its prefix</title>
  <note>The message cannot show this. The properties are seen when the client looks the destination up.</note>
  <rule>jndi-environment</rule>
  <rule>request-uri-leftovers</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?jndi-org.example.tenant=north&amp;jndi-org.example.realm=fruit%20market</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
