<case>
  <title>Each setting is ranked on its own: port, then service, then binding</title>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <w3c-test>0014</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
