<case>
  <title>White space around a delivery mode does not count, or else is refused</title>
  <note>Real documents are written so, though the type is a string, in which XML Schema keeps white space.</note>
  <rule>delivery-mode-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="accepted" client="succeeds" service="delivers"/>
  <outcome name="refused" client="refuses"/>
</case>
