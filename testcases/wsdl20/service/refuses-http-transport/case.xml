<case>
  <title>A service refuses a jms: address on a binding for HTTP</title>
  <rule>wsdl-transport</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
  <outcome service="refuses"/>
</case>
