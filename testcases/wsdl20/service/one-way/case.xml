<case>
  <title>A service is silent on an operation with no output</title>
  <rule>one-way-silence</rule>
  <rule>service-listens</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
</case>
