<case>
  <title>A one-way message with another binding version is refused in silence</title>
  <note>The service must generate a fault, but has nowhere to send it.</note>
  <rule>binding-version</rule>
  <rule>defect-refused</rule>
  <rule>one-way-silence</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses" response="none"/>
</case>
