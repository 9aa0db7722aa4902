<case>
  <title>The endpoint gives the address, and the binding the action; SOAP 1.2 is the default</title>
  <rule>wsdl-document</rule>
  <rule>wsdl-transport</rule>
  <rule>wsdl-address</rule>
  <rule>destination</rule>
  <rule>soap-action-present</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
