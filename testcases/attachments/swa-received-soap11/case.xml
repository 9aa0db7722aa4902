<case>
  <title>A service reads a SOAP 1.1 envelope with a binary attachment</title>
  <rule>multipart-structure</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">C-310</receipt></payload>
  </service>
</case>
