<case>
  <title>A service ignores a misspelt parameter in the request URI</title>
  <note>Names are case-sensitive, so this is not targetService.</note>
  <rule>uri-parameter-spelling</rule>
  <rule>response-request-uri</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
