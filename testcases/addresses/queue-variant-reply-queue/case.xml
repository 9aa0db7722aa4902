<case>
  <title>With the queue variant, replyToName is the name of a queue</title>
  <rule>reply-to-name</rule>
  <rule>response-destination</rule>
  <soap-version>1.2</soap-version>
  <client>
    <address>jms:queue:invoices?replyToName=invoices.out</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
