<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_isFault" type="boolean">true</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload>
      <env:Fault xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
        <faultcode>env:Client</faultcode>
        <faultstring>The order was not taken</faultstring>
        <detail><soapjms:missingSoapAction xmlns:soapjms="http://www.w3.org/2010/soapjms/"/></detail>
      </env:Fault>
    </payload>
  </body>
  <findings>
    <finding rule="fault-subcode-place"/>
  </findings>
</response>
