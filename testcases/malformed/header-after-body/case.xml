<case>
  <title>An envelope with its Header after its Body is refused, or read all the same</title>
  <rule>envelope-structure</rule>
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
