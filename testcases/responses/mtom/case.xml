<case>
  <title>A client reads MTOM in the response to a plain request</title>
  <rule>multipart-structure</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>bytes</type>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome client="succeeds"/>
</case>
