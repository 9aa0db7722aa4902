<case>
  <title>A SOAP 1.2 request whose URI keeps targetService earns targetServiceNotAllowedInRequestURI</title>
  <rule>request-uri-target-service</rule>
  <rule>fault-required</rule>
  <w3c-test>1108</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <address>jms:jndi:orders?targetService=OrderDesk</address>
  </service>
  <outcome service="refuses"/>
</case>
