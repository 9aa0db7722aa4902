<one-way>
  <headers>
    <JMSDestination>topic://prices.daily</JMSDestination>
    <JMSReplyTo><absent/></JMSReplyTo>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:prices</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload><price xmlns="urn:example">pears 1.80</price></payload>
  </body>
</one-way>
