<case>
  <title>A setting inside an operation has no defined meaning, and the others still hold</title>
  <rule>wsdl-setting-place</rule>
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
