<case>
  <title>A SOAP 1.2 request whose URI has an unknown variant earns a fault</title>
  <note>
    The URI fits the grammar, so the subcode is unsupportedLookupVariant. The working group's tests also
    treat such a URI as malformed, so that subcode is allowed too.
  </note>
  <rule>request-uri-variant</rule>
  <rule>fault-required</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <outcome name="unsupported" service="refuses" response="response.xml"/>
  <outcome name="malformed" service="refuses" response="malformed.xml"/>
</case>
