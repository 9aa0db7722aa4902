<case>
  <title>A JNDI name may stand for a topic</title>
  <rule>destination</rule>
  <rule>service-listens</rule>
  <soap-version>1.2</soap-version>
  <jndi name="prices">topic://prices.daily</jndi>
  <client>
    <address>jms:jndi:prices</address>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </client>
</case>
