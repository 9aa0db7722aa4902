<response>
  <headers>
    <JMSCorrelationID><request-message-id/></JMSCorrelationID>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_isFault" type="boolean">true</property>
  </properties>
</response>
