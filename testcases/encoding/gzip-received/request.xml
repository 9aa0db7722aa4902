<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml; charset=UTF-16</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_contentEncoding">gzip</property>
  </properties>
  <body>
    <content-coding>gzip</content-coding>
    <charset>UTF-16</charset>
    <byte-order-mark>true</byte-order-mark>
    <soap-version>1.2</soap-version>
    <payload><order xmlns="urn:example">crème brûlée, груши, 梨, 🍐</order></payload>
  </body>
</request>
