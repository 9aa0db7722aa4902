<case>
  <title>A one-way message carries several attachments, each with its own media type</title>
  <rule>multipart-first-boundary</rule>
  <rule>multipart-structure</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload><claim xmlns="urn:example" photo="cid:photo@example.org" lines="cid:lines@example.org"/></payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
    <attachment id="lines@example.org" content-type="text/csv">P-12,bruised,3</attachment>
  </client>
</case>
