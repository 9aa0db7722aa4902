<case>
  <title>A media type is the same in any letter case</title>
  <rule>content-type</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
