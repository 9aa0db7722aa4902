<case>
  <title>A client may reject a fault whose SOAPJMS_isFault is a string, or read it</title>
  <note>JMS reads the string as a boolean, but the property should be one.</note>
  <rule>property-type</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <inject file="response.xml"/>
  <outcome name="rejected" client="rejects"/>
  <outcome name="accepted" client="succeeds"/>
</case>
