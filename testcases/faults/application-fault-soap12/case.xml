<case>
  <title>An application's SOAP 1.2 fault comes back with SOAPJMS_isFault true</title>
  <rule>is-fault</rule>
  <rule>response-sent</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <service>
    <payload>
      <env:Fault xmlns:env="http://www.w3.org/2003/05/soap-envelope">
        <env:Code><env:Value>env:Receiver</env:Value></env:Code>
        <env:Reason><env:Text xml:lang="en">Out of stock</env:Text></env:Reason>
        <env:Detail><shortage xmlns="urn:example">pears</shortage></env:Detail>
      </env:Fault>
    </payload>
  </service>
</case>
