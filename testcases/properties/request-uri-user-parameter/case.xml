<case>
  <title>A service ignores a parameter of the request URI that it does not know</title>
  <note>The word targetService is a value here. Only a parameter of that name earns a fault.</note>
  <rule>request-uri-target-service</rule>
  <rule>fault-founded</rule>
  <rule>response-request-uri</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
