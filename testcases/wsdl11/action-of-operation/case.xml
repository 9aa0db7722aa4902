<case>
  <title>Each operation has its own action</title>
  <rule>soap-action-value</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="cancel"/>
    <payload><cancel xmlns="urn:example">12 crates of pears</cancel></payload>
  </client>
</case>
