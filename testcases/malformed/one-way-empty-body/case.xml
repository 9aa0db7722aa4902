<case>
  <title>A one-way message with an empty body is refused in silence</title>
  <rule>envelope-well-formed</rule>
  <rule>defect-refused</rule>
  <rule>one-way-silence</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses" response="none"/>
</case>
