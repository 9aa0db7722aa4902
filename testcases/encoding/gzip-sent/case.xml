<case>
  <title>A client that compresses the body says so in SOAPJMS_contentEncoding</title>
  <rule>content-encoding-applied</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>bytes</type>
    <content-coding>gzip</content-coding>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
