<case>
  <title>An envelope with no Body never reaches the application</title>
  <note>
    SOAP 1.2 forbids any node to process such a message. The standard names no subcode for this, so any fault
    will do, and so will silence.
  </note>
  <rule>envelope-structure</rule>
  <rule>defect-refused</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="fault" service="refuses" response="response.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
</case>
