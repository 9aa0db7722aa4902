<case>
  <title>A request that is published on a topic is answered</title>
  <note>
    The topic has one subscriber. The standard does not say what happens with none, or with several.
  </note>
  <rule>destination</rule>
  <rule>response-sent</rule>
  <soap-version>1.2</soap-version>
  <client>
    <address>jms:topic:prices</address>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </client>
  <service>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </service>
</case>
