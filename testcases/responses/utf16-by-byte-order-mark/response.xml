<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <charset>UTF-16</charset>
    <byte-order-mark>true</byte-order-mark>
    <soap-version>1.2</soap-version>
    <payload><receipt xmlns="urn:example">reçu, квитанция, 🍐</receipt></payload>
  </body>
</response>
