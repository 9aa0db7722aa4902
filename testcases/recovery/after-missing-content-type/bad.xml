<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType"><absent/></property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><order xmlns="urn:example">3 crates of quinces</order></payload>
  </body>
  <findings>
    <finding rule="content-type-present"/>
  </findings>
</request>
