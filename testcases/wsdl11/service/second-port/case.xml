<case>
  <title>A service listens at its own port, not at the first</title>
  <rule>service-listens</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="wholesale">queue://wholesale.in</jndi>
  <service>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
  </service>
</case>
