<case>
  <title>An unknown soapjms element is ignored or refused</title>
  <rule>wsdl-setting-spelling</rule>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="accepted" client="succeeds" service="delivers"/>
  <outcome name="refused" client="refuses"/>
</case>
