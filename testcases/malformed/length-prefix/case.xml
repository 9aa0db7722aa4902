<case>
  <title>A body written with writeUTF is refused, or read without its length</title>
  <note>Two bytes of length stand before a SOAP 1.1 envelope.</note>
  <rule>bytes-unprefixed</rule>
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
