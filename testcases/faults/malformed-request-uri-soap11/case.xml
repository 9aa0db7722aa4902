<case>
  <title>A SOAP 1.1 request whose URI has no destination earns malformedRequestURI</title>
  <note>The working group's test uses an unknown variant, which fits the grammar. This URI does not.</note>
  <rule>request-uri-syntax</rule>
  <rule>fault-required</rule>
  <w3c-test>1004</w3c-test>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
