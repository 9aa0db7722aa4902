<case>
  <title>A priority of 10 is refused</title>
  <rule>wsdl-setting-value</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome client="refuses"/>
</case>
