<case>
  <title>JMSType, priority and delivery mode arrive as they were sent</title>
  <rule>send-stamps</rule>
  <rule>provider-fidelity</rule>
  <rule>response-delivery-mode</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
