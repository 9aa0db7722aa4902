<case>
  <title>The environment beats the address and the binding</title>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <rule>reply-to-name</rule>
  <rule>target-service-present</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="first">queue://first.out</jndi>
  <jndi name="second">queue://second.out</jndi>
  <jndi name="third">queue://third.out</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <setting name="deliveryMode">NON_PERSISTENT</setting>
    <setting name="timeToLive">10800000</setting>
    <setting name="priority">3</setting>
    <setting name="replyToName">third</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
