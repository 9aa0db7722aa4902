<case>
  <title>A request with no JMSReplyTo is not answered anywhere</title>
  <note>The service may take it for a one-way message, or refuse it.</note>
  <rule>reply-to-present</rule>
  <rule>response-unasked</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="accepted" service="delivers" response="none"/>
  <outcome name="dropped" service="refuses" response="none"/>
</case>
