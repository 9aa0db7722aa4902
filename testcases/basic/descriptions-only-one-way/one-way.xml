<!-- With no case.xml, this is injected. It must reach the application, and get no response. -->
<one-way>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><cancel xmlns="urn:example">R-2041</cancel></payload>
  </body>
</one-way>
