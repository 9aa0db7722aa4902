<case>
  <title>A client may reject a fault whose SOAPJMS_isFault is the int 1, or read it</title>
  <note>Drafts had 1 and 0, but JMS cannot read an int as a boolean.</note>
  <rule>is-fault-readable</rule>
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
