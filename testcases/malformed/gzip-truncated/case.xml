<case>
  <title>A gzip stream that is cut short never reaches the application</title>
  <note>
    The body is the first 60 bytes of a compressed envelope. The standard names no subcode for this, so any
    fault will do, and so will silence.
  </note>
  <rule>content-encoding-applied</rule>
  <rule>defect-refused</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
</case>
