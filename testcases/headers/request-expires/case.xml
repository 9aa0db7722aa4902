<case>
  <title>The response to a request that expires should expire too</title>
  <rule>response-expiration</rule>
  <rule>send-stamps</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
