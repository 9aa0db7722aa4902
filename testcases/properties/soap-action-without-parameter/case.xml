<case>
  <title>A SOAP 1.2 content type need not repeat the action</title>
  <rule>soap-action-agrees</rule>
  <rule>fault-founded</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <setting name="soapAction">urn:example:place-order</setting>
  </service>
</case>
