<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related; boundary=crate; type="application/xop+xml"; start-info="application/soap+xml"</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload>
      <receipt xmlns="urn:example" xmlns:xop="http://www.w3.org/2004/08/xop/include">
        <image><xop:Include href="cid:photo@example.org"/></image>
      </receipt>
    </payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
  </body>
</response>
