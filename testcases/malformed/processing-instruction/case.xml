<case>
  <title>A request with a processing instruction is refused, or read without it</title>
  <note>SOAP 1.2 forbids a sender to write one, and a fault is only recommended.</note>
  <rule>envelope-plain</rule>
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
