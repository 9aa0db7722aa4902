<case>
  <title>A one-way message has no JMSReplyTo, even when the address names a reply queue</title>
  <note>One address often serves both the request-response and the one-way operations of a service.</note>
  <rule>one-way-reply-to</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://orders.out</jndi>
  <client>
    <address>jms:jndi:orders?replyToName=replies</address>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
  </client>
</case>
