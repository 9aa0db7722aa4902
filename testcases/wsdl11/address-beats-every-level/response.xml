<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </body>
</response>
