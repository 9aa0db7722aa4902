<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload><label xmlns="urn:example" image="cid:label@example.org"/></payload>
    <attachment id="label@example.org" content-type="application/octet-stream" encoding="base64">
      if7/AAoNCsCvLS0N
    </attachment>
  </body>
</response>
