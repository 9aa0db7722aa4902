<case>
  <title>An operation with no output is one-way, and the reply name does not apply</title>
  <rule>one-way-reply-to</rule>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <jndi name="replies">queue://replies.out</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
