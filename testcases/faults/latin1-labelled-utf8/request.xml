<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml; charset=UTF-8</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <charset>ISO-8859-1</charset>
    <soap-version>1.1</soap-version>
    <payload><order xmlns="urn:example">crème brûlée à 4 £</order></payload>
  </body>
  <findings>
    <finding rule="charset-agrees"/>
  </findings>
</request>
