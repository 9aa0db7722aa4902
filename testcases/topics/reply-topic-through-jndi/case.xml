<case>
  <title>With the jndi variant, replyToName may stand for a topic</title>
  <rule>reply-to-name</rule>
  <rule>response-destination</rule>
  <soap-version>1.2</soap-version>
  <jndi name="quotes">queue://quotes.in</jndi>
  <jndi name="answers">topic://quotes.answers</jndi>
  <client>
    <address>jms:jndi:quotes?replyToName=answers</address>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </client>
  <service>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </service>
</case>
