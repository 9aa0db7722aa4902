<case>
  <title>Properties of every JMS type arrive with their types and extreme values</title>
  <rule>provider-fidelity</rule>
  <rule>provider-delivery</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
