<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload><cancel xmlns="urn:example">12 crates of pears</cancel></payload>
  </body>
</response>
