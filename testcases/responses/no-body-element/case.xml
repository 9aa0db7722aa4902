<case>
  <title>A client rejects a response whose envelope has no Body</title>
  <note>SOAP 1.2 forbids any node to process such a message.</note>
  <rule>envelope-structure</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome client="rejects"/>
</case>
