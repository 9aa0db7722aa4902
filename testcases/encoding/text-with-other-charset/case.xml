<case>
  <title>A TextMessage whose charset differs from its XML declaration is read, or earns contentTypeMismatch</title>
  <note>
    The standard demands that fault when the two differ, and also has the declaration of a TextMessage
    ignored.
  </note>
  <rule>charset-agrees</rule>
  <rule>defect-refused</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
  <outcome name="accepted" service="delivers" response="accepted.xml"/>
  <outcome name="fault" service="refuses" response="response.xml"/>
</case>
