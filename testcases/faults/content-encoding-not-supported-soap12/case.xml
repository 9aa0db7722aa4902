<case>
  <title>A SOAP 1.2 request in an unknown coding earns contentEncodingNotSupported</title>
  <note>The name is invented, so no service can support it.</note>
  <rule>content-encoding</rule>
  <rule>fault-required</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
