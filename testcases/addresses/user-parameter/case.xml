<case>
  <title>A parameter that the client does not know is no obstacle</title>
  <note>The two user parameters, one with an empty value, may stay in the request URI or be dropped.</note>
  <rule>message-sent</rule>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?region=north&amp;batch=&amp;priority=6</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
