<case>
  <title>jndiContextParameter may be repeated</title>
  <note>The message cannot show this. The properties are seen when the client looks the destination up.</note>
  <rule>jndi-environment</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
