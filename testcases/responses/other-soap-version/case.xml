<case>
  <title>A SOAP 1.2 client may reject a SOAP 1.1 response, or read it</title>
  <rule>response-soap-version</rule>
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
