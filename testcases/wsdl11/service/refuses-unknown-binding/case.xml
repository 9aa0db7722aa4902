<case>
  <title>A service refuses a port whose binding is not defined</title>
  <rule>wsdl-reference</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
  <outcome service="refuses"/>
</case>
