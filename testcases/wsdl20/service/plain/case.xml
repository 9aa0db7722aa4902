<case>
  <title>A service listens at the address of its endpoint</title>
  <rule>service-listens</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
</case>
