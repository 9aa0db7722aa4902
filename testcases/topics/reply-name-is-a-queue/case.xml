<case>
  <title>With the topic variant, replyToName still names a queue</title>
  <rule>reply-to-name</rule>
  <rule>response-destination</rule>
  <soap-version>1.1</soap-version>
  <client>
    <address>jms:topic:prices?replyToName=answers</address>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </client>
  <service>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </service>
</case>
