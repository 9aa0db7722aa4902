<case>
  <title>With the queue variant, the replyToName element names a queue</title>
  <rule>reply-to-name</rule>
  <soap-version>1.1</soap-version>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
