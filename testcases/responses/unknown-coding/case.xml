<case>
  <title>A client may reject a response in an unknown coding, or read the plain XML in it</title>
  <note>The standard does not say that a client must check this.</note>
  <rule>content-encoding</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>bytes</type>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome name="rejected" client="rejects"/>
  <outcome name="accepted" client="succeeds"/>
</case>
