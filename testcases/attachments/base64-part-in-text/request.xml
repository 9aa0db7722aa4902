<request>
  <type>text</type>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related; type="text/xml"; start="&lt;root@example.org>"; boundary="crate"</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><claim xmlns="urn:example" photo="cid:photo@example.org"/></payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
    <raw>--crate&#13;
Content-Type: text/xml; charset=UTF-8&#13;
Content-ID: &lt;root@example.org>&#13;
&#13;
&lt;env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">&#13;
  &lt;env:Body>&lt;claim xmlns="urn:example" photo="cid:photo@example.org"/>&lt;/env:Body>&#13;
&lt;/env:Envelope>&#13;
--crate&#13;
Content-Type: application/octet-stream&#13;
Content-Transfer-Encoding: base64&#13;
Content-ID: &lt;photo@example.org>&#13;
&#13;
AP8NCi0tgP7DKAoNGn8A6Q0K&#13;
--crate--&#13;
</raw>
  </body>
</request>
