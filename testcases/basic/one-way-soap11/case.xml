<case>
  <title>A one-way SOAP 1.1 message arrives, and nothing comes back</title>
  <rule>one-way-reply-to</rule>
  <rule>one-way-silence</rule>
  <rule>destination</rule>
  <rule>binding-version-present</rule>
  <w3c-test>0001</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
  </client>
  <outcome client="succeeds" service="delivers" response="none"/>
</case>
