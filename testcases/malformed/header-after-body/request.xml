<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <raw><![CDATA[<env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/">
  <env:Body><order xmlns="urn:example">12 crates of pears</order></env:Body>
  <env:Header/>
</env:Envelope>]]></raw>
  </body>
  <findings>
    <finding rule="envelope-structure"/>
  </findings>
</request>
