<one-way>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
    <JMSReplyTo><absent/></JMSReplyTo>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><claim xmlns="urn:example" photo="cid:photo@example.org" lines="cid:lines@example.org"/></payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
    <attachment id="lines@example.org" content-type="text/csv">P-12,bruised,3</attachment>
  </body>
</one-way>
