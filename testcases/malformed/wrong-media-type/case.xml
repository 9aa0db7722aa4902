<case>
  <title>An envelope that is labelled text/plain is refused, or read as what it is</title>
  <note>The standard names a subcode for a wrong charset, and none for a wrong media type.</note>
  <rule>content-type</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
</case>
