<case>
  <title>A header block that the application gives is sent, and an optional one is no obstacle</title>
  <rule>payload-sent</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <envelope>
      <env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
        <env:Header>
          <trace xmlns="urn:example:audit">T-88</trace>
        </env:Header>
        <env:Body>
          <order xmlns="urn:example">12 crates of pears</order>
        </env:Body>
      </env:Envelope>
    </envelope>
  </client>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
