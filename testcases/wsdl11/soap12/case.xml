<case>
  <title>A soap12 binding sends SOAP 1.2, with its action and settings</title>
  <rule>soap-action-present</rule>
  <rule>priority-header</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
