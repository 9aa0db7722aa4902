<case>
  <title>Binary content travels both ways with MTOM and SOAP 1.1</title>
  <note>A sender chooses what to optimise, so it may leave the bytes in the envelope as base64.</note>
  <rule>multipart-first-boundary</rule>
  <rule>multipart-structure</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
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
    <payload>
      <label xmlns="urn:example" xmlns:xop="http://www.w3.org/2004/08/xop/include">
        <image><xop:Include href="cid:label@example.org"/></image>
      </label>
    </payload>
    <attachment id="label@example.org" content-type="application/octet-stream" encoding="base64">
      if7/AAoNCsCvLS0N
    </attachment>
  </service>
</case>
