<case>
  <title>A service answers on the temporary queue that JMSReplyTo names</title>
  <rule>response-destination</rule>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
