<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">2.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI"><absent/></property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </body>
  <findings>
    <finding rule="binding-version"/>
    <finding rule="request-uri-present"/>
  </findings>
</request>
