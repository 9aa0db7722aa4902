<case>
  <title>With no correlation ID in the request, the response bears its message ID</title>
  <rule>response-correlation</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
