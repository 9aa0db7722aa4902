<response>
  <headers>
    <JMSCorrelationID><request-message-id/></JMSCorrelationID>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_isFault" type="boolean">true</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <fault-subcode>missingContentType</fault-subcode>
  </body>
</response>
