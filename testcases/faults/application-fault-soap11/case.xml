<case>
  <title>An application's SOAP 1.1 fault comes back with SOAPJMS_isFault true</title>
  <rule>is-fault</rule>
  <rule>response-sent</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <payload>
      <env:Fault xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
        <faultcode>env:Server</faultcode>
        <faultstring>Out of stock</faultstring>
        <detail><shortage xmlns="urn:example">pears</shortage></detail>
      </env:Fault>
    </payload>
  </service>
</case>
