<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related; type="application/soap+xml"; boundary=crate</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <raw encoding="crlf"><![CDATA[--crate
Content-Type: application/soap+xml

12 crates of pears
--crate--
]]></raw>
  </body>
  <findings>
    <finding rule="envelope-well-formed"/>
  </findings>
</request>
