<case>
  <title>A service reads a TextMessage, whichever type its own clients send</title>
  <note>A client may support only one of the two types. A receiver must support both.</note>
  <rule>payload-delivered</rule>
  <rule>response-message-type</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <service>
    <payload><receipt xmlns="urn:example">R-2041</receipt></payload>
  </service>
</case>
