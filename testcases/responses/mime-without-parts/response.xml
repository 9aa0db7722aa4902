<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">multipart/related; boundary=crate; type="text/xml"</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <raw>--crate--&#13;
</raw>
  </body>
  <findings>
    <finding rule="multipart-structure"/>
  </findings>
</response>
