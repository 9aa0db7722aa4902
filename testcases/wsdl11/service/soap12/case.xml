<case>
  <title>A service on a soap12 binding speaks SOAP 1.2</title>
  <rule>service-listens</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
</case>
