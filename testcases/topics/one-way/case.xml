<case>
  <title>With the topic variant, a one-way message is published on the topic</title>
  <rule>destination</rule>
  <rule>service-listens</rule>
  <soap-version>1.1</soap-version>
  <client>
    <address>jms:topic:prices</address>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </client>
</case>
