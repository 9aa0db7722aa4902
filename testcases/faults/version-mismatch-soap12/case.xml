<case>
  <title>An envelope in an unknown namespace earns VersionMismatch from a SOAP 1.2 service</title>
  <rule>envelope-version</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
