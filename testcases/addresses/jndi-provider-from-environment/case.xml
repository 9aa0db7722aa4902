<case>
  <title>The JNDI factory and URL in the environment are used for the look-up</title>
  <rule>jndi-environment</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <setting name="jndiInitialContextFactory">${jndi.factory}</setting>
    <setting name="jndiURL">${jndi.url}</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
