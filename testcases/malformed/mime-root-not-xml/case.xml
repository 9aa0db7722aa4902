<case>
  <title>A multipart body whose only part is no envelope never reaches the application</title>
  <note>The standard names no subcode for this, so any fault will do, and so will silence.</note>
  <rule>envelope-well-formed</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
</case>
