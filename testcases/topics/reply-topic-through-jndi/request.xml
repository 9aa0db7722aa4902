<request>
  <headers>
    <JMSDestination>queue://quotes.in</JMSDestination>
    <JMSReplyTo>topic://quotes.answers</JMSReplyTo>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:quotes</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload><quote xmlns="urn:example">pears</quote></payload>
  </body>
</request>
