<case>
  <title>A WSDL in ISO-8859-1 is read as it declares</title>
  <rule>message-sent</rule>
  <rule>reply-to-name</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="réponses">queue://replies.out</jndi>
  <client needs="other-charsets">
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
