<case>
  <title>An operation may come from an interface that is extended</title>
  <rule>message-sent</rule>
  <rule>soap-action-present</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
