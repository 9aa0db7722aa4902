<case>
  <title>A request with a document type declaration is refused, or read without it</title>
  <note>
    SOAP 1.1 forbids a sender to write one, and does not say what the receiver does. This one declares
    nothing.
  </note>
  <rule>envelope-plain</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
</case>
