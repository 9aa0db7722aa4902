<case>
  <title>An endpoint whose binding is not defined is refused</title>
  <rule>wsdl-reference</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome client="refuses"/>
</case>
