<case>
  <title>The binding and its settings may be in an imported file</title>
  <rule>message-sent</rule>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example:shop}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
