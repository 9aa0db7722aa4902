<case>
  <title>Context parameters compete only when their names are equal</title>
  <note>The look-up has the tenant north, the realm fruit and the shift night.</note>
  <rule>jndi-environment</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
