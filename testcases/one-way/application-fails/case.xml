<case>
  <title>A one-way message gets no response when the application fails</title>
  <rule>one-way-silence</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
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
  <outcome client="succeeds" service="delivers" response="none"/>
</case>
