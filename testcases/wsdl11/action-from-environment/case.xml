<case>
  <title>An action in the environment beats that of the binding</title>
  <rule>soap-action-value</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <setting name="soapAction">urn:example:rush</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
