<request>
  <type>text</type>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
    <JMSReplyTo>queue://orders.out</JMSReplyTo>
    <JMSCorrelationID>order-7731</JMSCorrelationID>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.1</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </body>
  <findings>
    <finding rule="binding-version"/>
  </findings>
</request>
