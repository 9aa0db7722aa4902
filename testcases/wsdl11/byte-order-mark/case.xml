<case>
  <title>A WSDL in UTF-8 may start with a byte order mark</title>
  <rule>message-sent</rule>
  <rule>reply-to-name</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="réponses">queue://replies.out</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
