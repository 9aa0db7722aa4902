<case>
  <title>A TextMessage that claims gzip is refused, or read as the text that it is</title>
  <rule>content-encoding-text</rule>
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
