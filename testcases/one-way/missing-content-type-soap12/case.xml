<case>
  <title>A one-way SOAP 1.2 message with no SOAPJMS_contentType is refused in silence</title>
  <note>The service must generate a fault, but has nowhere to send it.</note>
  <rule>content-type-present</rule>
  <rule>defect-refused</rule>
  <rule>one-way-silence</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome service="refuses" response="none"/>
</case>
