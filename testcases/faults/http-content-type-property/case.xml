<case>
  <title>A property named Content-Type does not stand in for SOAPJMS_contentType</title>
  <note>JMS does not allow a hyphen in a name, but some providers carry it.</note>
  <rule>content-type-present</rule>
  <rule>property-name</rule>
  <rule>fault-code-sender</rule>
  <rule>fault-required</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses"/>
</case>
