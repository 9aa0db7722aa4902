<case>
  <title>A client rejects a multipart response that has no parts</title>
  <rule>multipart-structure</rule>
  <rule>defect-refused</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome client="rejects"/>
</case>
