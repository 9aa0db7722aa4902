<case>
  <title>With the queue variant, the destination is the name of the queue</title>
  <rule>destination</rule>
  <rule>request-uri-address</rule>
  <rule>service-listens</rule>
  <soap-version>1.1</soap-version>
  <client>
    <address>jms:queue:invoices</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
