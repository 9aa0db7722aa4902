<case>
  <title>The address beats the binding</title>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <rule>reply-to-name</rule>
  <w3c-test>0010</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="first">queue://first.out</jndi>
  <jndi name="second">queue://second.out</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
