<case>
  <title>The port gives the address, and the binding the action</title>
  <rule>wsdl-document</rule>
  <rule>wsdl-transport</rule>
  <rule>wsdl-address</rule>
  <rule>destination</rule>
  <rule>soap-action-present</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
