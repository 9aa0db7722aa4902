<case>
  <title>A service decodes a base64 part in a TextMessage</title>
  <rule>text-binary-part</rule>
  <rule>payload-delivered</rule>
  <rule>response-message-type</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">C-310</receipt></payload>
  </service>
</case>
