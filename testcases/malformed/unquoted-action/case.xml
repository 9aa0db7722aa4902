<case>
  <title>An action parameter without its quotes is refused, or read all the same</title>
  <note>A colon is a special character in a media type.</note>
  <rule>content-type-quoting</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
</case>
