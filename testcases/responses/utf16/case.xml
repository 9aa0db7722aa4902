<case>
  <title>A client reads a response in UTF-16, whatever charset it sent</title>
  <rule>payload-delivered</rule>
  <rule>charset-agrees</rule>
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
