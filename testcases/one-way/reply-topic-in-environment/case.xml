<case>
  <title>A one-way message has no JMSReplyTo, even when the environment names a reply topic</title>
  <rule>one-way-reply-to</rule>
  <soap-version>1.2</soap-version>
  <client>
    <address>jms:queue:invoices</address>
    <setting name="topicReplyToName">invoices.news</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
