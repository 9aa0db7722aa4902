<case>
  <title>A port has the settings of its own service, though another's port has its name</title>
  <rule>destination</rule>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="wholesale">queue://wholesale.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
