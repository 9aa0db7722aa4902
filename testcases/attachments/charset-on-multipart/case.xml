<case>
  <title>A service ignores a charset on the multipart content type</title>
  <note>MIME has unknown parameters ignored. This one agrees with the root part.</note>
  <rule>content-type</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
