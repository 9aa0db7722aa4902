<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related; boundary=crate; type="text/xml"</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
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
</raw>
  </body>
  <findings>
    <finding rule="multipart-structure"/>
  </findings>
</request>
