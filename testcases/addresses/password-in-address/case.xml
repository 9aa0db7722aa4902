<case>
  <title>A password in an address does not travel in the request URI</title>
  <note>RFC 6167 forbids such an address, so a client may also refuse it, or leave the password unused.</note>
  <rule>uri-secret</rule>
  <rule>request-uri-leftovers</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?jndi-java.naming.security.credentials=not-a-real-one</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="refused" client="refuses"/>
  <outcome name="sent" client="succeeds" service="delivers"/>
</case>
