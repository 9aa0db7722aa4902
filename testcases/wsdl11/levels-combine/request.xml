<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
    <JMSReplyTo><any/></JMSReplyTo>
    <JMSDeliveryMode>PERSISTENT</JMSDeliveryMode>
    <JMSPriority>5</JMSPriority>
    <time-to-live>3600000</time-to-live>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_soapAction">urn:example:order</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </body>
</request>
