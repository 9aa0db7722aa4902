<case>
  <title>A multipart body with text before its first boundary is refused, or read as MIME allows</title>
  <note>MIME allows a preamble. The binding forbids a sender to write one, and names no fault for it.</note>
  <rule>multipart-first-boundary</rule>
  <rule>defect-refused</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
</case>
