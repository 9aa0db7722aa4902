<case>
  <title>A mandatory SOAP 1.2 header block that the service does not know earns MustUnderstand</title>
  <rule>is-fault</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
