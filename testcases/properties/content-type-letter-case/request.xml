<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">Text/XML; charset=UTF-8</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <charset>UTF-8</charset>
    <soap-version>1.1</soap-version>
    <payload><order xmlns="urn:example">crème brûlée à 4 £</order></payload>
  </body>
</request>
