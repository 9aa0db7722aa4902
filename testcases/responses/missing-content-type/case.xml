<case>
  <title>A client may reject a response with no SOAPJMS_contentType, or read it</title>
  <note>The standard does not say plainly that a client must check the properties of a response.</note>
  <rule>content-type-present</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome name="rejected" client="rejects"/>
  <outcome name="accepted" client="succeeds"/>
</case>
