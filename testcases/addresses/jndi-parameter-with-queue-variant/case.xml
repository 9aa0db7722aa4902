<case>
  <title>With the queue variant, a JNDI parameter does not make the destination a JNDI name</title>
  <note>
    RFC 6167 lets a client use such parameters to find a connection factory, or ignore them. The message is
    the same either way.
  </note>
  <rule>destination</rule>
  <rule>message-sent</rule>
  <soap-version>1.1</soap-version>
  <jndi name="invoices">queue://elsewhere</jndi>
  <client>
    <address>jms:queue:invoices?jndi-org.example.tenant=north</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
