<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">
      <one-of>
        <value>multipart/related</value>
        <value>text/xml</value>
      </one-of>
    </property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload>
      <label xmlns="urn:example" xmlns:xop="http://www.w3.org/2004/08/xop/include">
        <image><xop:Include href="cid:label@example.org"/></image>
      </label>
    </payload>
    <attachment id="label@example.org" content-type="application/octet-stream" encoding="base64">
      if7/AAoNCsCvLS0N
    </attachment>
  </body>
</response>
