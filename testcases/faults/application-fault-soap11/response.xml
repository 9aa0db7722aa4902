<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_isFault" type="boolean">true</property>
  </properties>
  <body>
    <fault-code>Server</fault-code>
    <soap-version>1.1</soap-version>
    <payload>
      <env:Fault xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
        <faultcode>env:Server</faultcode>
        <faultstring>Out of stock</faultstring>
        <detail><shortage xmlns="urn:example">pears</shortage></detail>
      </env:Fault>
    </payload>
  </body>
</response>
