<case>
  <title>The settings of the binding reach its port</title>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <rule>reply-to-name</rule>
  <w3c-test>0006</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://replies.out</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
