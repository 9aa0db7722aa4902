<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <raw><![CDATA[<?print copies="2"?>
<env:Envelope xmlns:env="http://www.w3.org/2003/05/soap-envelope">
  <env:Body><order xmlns="urn:example">12 crates of pears</order></env:Body>
</env:Envelope>]]></raw>
  </body>
  <findings>
    <finding rule="envelope-plain"/>
  </findings>
</request>
