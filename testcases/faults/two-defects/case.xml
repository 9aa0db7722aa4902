<case>
  <title>A request with two defects earns the subcode of either</title>
  <note>The standard sets no order among the checks.</note>
  <rule>fault-required</rule>
  <rule>binding-version</rule>
  <rule>request-uri-present</rule>
  <rule>fault-code-sender</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="version-first" service="refuses" response="version.xml"/>
  <outcome name="uri-first" service="refuses" response="uri.xml"/>
</case>
