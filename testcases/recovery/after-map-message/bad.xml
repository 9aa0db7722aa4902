<request>
  <type>map</type>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <findings>
    <finding rule="message-type"/>
  </findings>
</request>
