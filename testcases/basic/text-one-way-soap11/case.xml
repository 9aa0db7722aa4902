<case>
  <title>A one-way SOAP 1.1 message travels as a TextMessage</title>
  <note>The working group listed this test first for SOAP 1.1, and later for SOAP 1.2.</note>
  <rule>message-type</rule>
  <rule>payload-delivered</rule>
  <w3c-test>0003</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>text</type>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
  </client>
</case>
