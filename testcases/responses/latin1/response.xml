<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml; charset=ISO-8859-1</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><receipt xmlns="urn:example">reçu nº 2041</receipt></payload>
    <charset>ISO-8859-1</charset>
  </body>
</response>
