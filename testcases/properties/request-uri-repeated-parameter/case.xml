<case>
  <title>A service accepts a request URI that repeats a parameter</title>
  <rule>uri-repeated-parameter</rule>
  <rule>response-request-uri</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
