<case>
  <title>JNDI properties from the environment and the address combine</title>
  <note>The message cannot show this. The properties are seen when the client looks the destination up.</note>
  <rule>jndi-environment</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?jndi-org.example.tenant=north</address>
    <setting name="jndi-org.example.realm">wholesale</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
