<case>
  <title>A SOAP 1.2 request without the expected target service may earn missingTargetService</title>
  <note>
    The fault is optional: a service that can do without the target service may process the request.
  </note>
  <rule>target-service-present</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <address>jms:jndi:orders?targetService=OrderDesk</address>
  </service>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
</case>
