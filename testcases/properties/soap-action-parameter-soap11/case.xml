<case>
  <title>In SOAP 1.1, an action parameter means nothing, so it cannot mismatch</title>
  <rule>soap-action-agrees</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
