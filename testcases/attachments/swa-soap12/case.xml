<case>
  <title>Binary attachments travel both ways beside a SOAP 1.2 envelope</title>
  <note>The bytes include zeros, bare line ends, and sequences that are not UTF-8.</note>
  <rule>multipart-first-boundary</rule>
  <rule>multipart-structure</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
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
</case>
