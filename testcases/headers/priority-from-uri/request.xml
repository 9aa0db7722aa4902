<request>
  <headers>
    <JMSReplyTo><any/></JMSReplyTo>
    <JMSPriority>8</JMSPriority>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><echo xmlns="urn:example">hello</echo></payload>
  </body>
</request>
