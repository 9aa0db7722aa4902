<case>
  <title>An endpoint has its own address, and none of another's settings</title>
  <rule>destination</rule>
  <rule>default-headers</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="wholesale">queue://wholesale.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
