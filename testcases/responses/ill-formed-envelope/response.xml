<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <raw><![CDATA[<env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
  <env:Body><receipt xmlns="urn:example">R-2041</receipt>]]></raw>
  </body>
  <findings>
    <finding rule="envelope-well-formed"/>
  </findings>
</response>
