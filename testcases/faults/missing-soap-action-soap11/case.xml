<case>
  <title>A SOAP 1.1 request without the expected action may earn missingSoapAction</title>
  <note>The fault is optional: a service that can do without the action may process the request.</note>
  <rule>soap-action-present</rule>
  <rule>defect-refused</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <setting name="soapAction">urn:example:place-order</setting>
  </service>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
</case>
