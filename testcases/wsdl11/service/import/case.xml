<case>
  <title>A service finds its binding in an imported file</title>
  <rule>service-listens</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example:shop}Shop" port="Jms" operation="order"/>
  </service>
</case>
