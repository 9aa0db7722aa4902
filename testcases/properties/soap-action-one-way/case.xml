<case>
  <title>A one-way message carries its action too</title>
  <rule>soap-action-present</rule>
  <rule>soap-action-value</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <setting name="soapAction">urn:example:cancel-order</setting>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
  </client>
</case>
