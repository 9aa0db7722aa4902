<case>
  <title>Binary MTOM content survives in a TextMessage</title>
  <note>The sender may give the part a transfer encoding, leave the bytes in the envelope as base64, or refuse.</note>
  <rule>text-binary-part</rule>
  <rule>payload-sent</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>text</type>
    <payload>
      <claim xmlns="urn:example" xmlns:xop="http://www.w3.org/2004/08/xop/include">
        <image><xop:Include href="cid:photo@example.org"/></image>
      </claim>
    </payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
  </client>
  <service>
    <payload><receipt xmlns="urn:example">C-310</receipt></payload>
  </service>
  <outcome name="sent" client="succeeds"/>
  <outcome name="refused" client="refuses"/>
</case>
