<case>
  <title>A client refuses a name that JNDI does not hold</title>
  <note>A queue has this name, but the jndi variant does not name queues.</note>
  <rule>address-refused</rule>
  <rule>destination</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders.in</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome client="refuses"/>
</case>
