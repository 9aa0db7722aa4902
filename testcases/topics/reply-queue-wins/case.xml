<case>
  <title>replyToName from any source overrides topicReplyToName</title>
  <rule>reply-to-name</rule>
  <rule>topic-reply-to-name</rule>
  <soap-version>1.1</soap-version>
  <client>
    <address>jms:queue:quotes?replyToName=answers</address>
    <setting name="topicReplyToName">bulletins</setting>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </client>
  <service>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </service>
</case>
