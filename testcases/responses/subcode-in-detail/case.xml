<case>
  <title>A client may reject a SOAP 1.1 fault with its subcode in detail, or read it</title>
  <note>That is the form of the draft of 2009.</note>
  <rule>fault-subcode-place</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome name="rejected" client="rejects"/>
  <outcome name="accepted" client="succeeds"/>
</case>
