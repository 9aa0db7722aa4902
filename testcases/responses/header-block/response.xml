<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <envelope>
      <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">
        <s:Header><trace xmlns="urn:example:tracing">desk-3</trace></s:Header>
        <s:Body><receipt xmlns="urn:example">R-2041</receipt></s:Body>
      </s:Envelope>
    </envelope>
  </body>
</response>
