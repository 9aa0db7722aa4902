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
    <envelope>
      <env:Envelope xmlns:env="http://www.w3.org/2003/05/soap-envelope">
        <env:Header>
          <seal xmlns="urn:example:customs" env:role="urn:example:border" env:mustUnderstand="true">S-19</seal>
        </env:Header>
        <env:Body>
          <order xmlns="urn:example">12 crates of pears</order>
        </env:Body>
      </env:Envelope>
    </envelope>
  </body>
</request>
