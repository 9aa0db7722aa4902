<case>
  <title>topicReplyToName has a request to a queue answered on a topic</title>
  <rule>topic-reply-to-name</rule>
  <rule>response-destination</rule>
  <soap-version>1.1</soap-version>
  <client>
    <address>jms:queue:quotes?topicReplyToName=answers</address>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </client>
  <service>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </service>
</case>
