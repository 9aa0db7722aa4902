<case>
  <title>A client may reject a BytesMessage that answers a TextMessage, or read it</title>
  <note>The service is at fault. The standard does not say that a client must check this.</note>
  <rule>response-message-type</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>text</type>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome name="rejected" client="rejects"/>
  <outcome name="accepted" client="succeeds"/>
</case>
