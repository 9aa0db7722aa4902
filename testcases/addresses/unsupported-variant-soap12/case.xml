<case>
  <title>A SOAP 1.2 client refuses a lookup variant that it does not have</title>
  <note>The name orders is in JNDI, so a client that falls back on the jndi variant would get through.</note>
  <rule>address-refused</rule>
  <rule>uri-variant</rule>
  <w3c-test>1109</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:almanac:orders</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome client="refuses" subcode="unsupportedLookupVariant"/>
</case>
