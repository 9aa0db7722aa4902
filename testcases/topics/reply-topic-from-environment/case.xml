<case>
  <title>topicReplyToName in the environment has a request to a topic answered on a topic</title>
  <rule>topic-reply-to-name</rule>
  <rule>response-destination</rule>
  <soap-version>1.2</soap-version>
  <client>
    <address>jms:topic:prices</address>
    <setting name="topicReplyToName">answers</setting>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </client>
  <service>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </service>
</case>
