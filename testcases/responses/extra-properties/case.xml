<case>
  <title>A client accepts a response with SOAPJMS_isFault false and a vendor's property</title>
  <rule>payload-delivered</rule>
  <rule>is-fault</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome client="succeeds"/>
</case>
