<case>
  <title>A service still answers after a request with no SOAPJMS_contentType</title>
  <rule>response-sent</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <before file="bad.xml"/>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
