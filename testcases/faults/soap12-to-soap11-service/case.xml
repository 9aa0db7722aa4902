<case>
  <title>A SOAP 1.1 service refuses SOAP 1.2, or answers in SOAP 1.2</title>
  <note>
    A service may support both versions. One that does not may refuse the envelope with VersionMismatch, or
    the media type, for which the standard names no subcode.
  </note>
  <rule>response-soap-version</rule>
  <rule>defect-refused</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="mismatch" service="refuses" response="response.xml"/>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
  <outcome name="other-fault" service="refuses" response="fault.xml"/>
  <outcome name="dropped" service="refuses" response="none"/>
</case>
