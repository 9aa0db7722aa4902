<case>
  <title>The topicReplyToName element names a topic for the response</title>
  <rule>topic-reply-to-name</rule>
  <soap-version>1.1</soap-version>
  <client needs="topic-variant">
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
