<case>
  <title>A service refuses a WSDL with a priority of 10</title>
  <rule>wsdl-setting-value</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
  <outcome service="refuses"/>
</case>
