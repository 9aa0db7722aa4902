<case>
  <title>A parameter that stays in the request URI keeps its percent-encoding</title>
  <note>The client may drop the parameter. If it keeps it, the reserved characters stay encoded.</note>
  <rule>uri-encoding</rule>
  <rule>request-uri-syntax</rule>
  <rule>message-sent</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?lot=pears%3Aripe%2Fgreen%3F</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
