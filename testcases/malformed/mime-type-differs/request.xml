<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related; type="application/xop+xml"; boundary=crate</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <raw encoding="crlf"><![CDATA[--crate
Content-Type: text/xml; charset=UTF-8

<env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
  <env:Body><order xmlns="urn:example">12 crates of pears</order></env:Body>
</env:Envelope>
--crate--
]]></raw>
  </body>
  <findings>
    <finding rule="multipart-type"/>
  </findings>
</request>
