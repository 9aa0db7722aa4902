<case>
  <title>A binary attachment survives in a TextMessage</title>
  <note>Text cannot hold these bytes as they are, so the part needs a transfer encoding such as base64.</note>
  <rule>text-binary-part</rule>
  <rule>payload-sent</rule>
  <rule>response-message-type</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <type>text</type>
    <payload><claim xmlns="urn:example" photo="cid:photo@example.org"/></payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
  </client>
  <service>
    <payload><label xmlns="urn:example" image="cid:label@example.org"/></payload>
    <attachment id="label@example.org" content-type="application/octet-stream" encoding="base64">
      if7/AAoNCsCvLS0N
    </attachment>
  </service>
  <outcome name="sent" client="succeeds"/>
  <outcome name="refused" client="refuses"/>
</case>
