<case>
  <title>The JNDI factory and URL in an address are used for the look-up</title>
  <rule>jndi-environment</rule>
  <rule>request-uri-leftovers</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?jndiInitialContextFactory=${jndi.factory}&amp;jndiURL=${jndi.url}</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
