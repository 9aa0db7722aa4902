<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_isFault" type="boolean">true</property>
  </properties>
  <body>
    <fault-code>Receiver</fault-code>
    <soap-version>1.2</soap-version>
    <payload>
      <env:Fault xmlns:env="http://www.w3.org/2003/05/soap-envelope">
        <env:Code><env:Value>env:Receiver</env:Value></env:Code>
        <env:Reason><env:Text xml:lang="en">Out of stock</env:Text></env:Reason>
        <env:Detail><shortage xmlns="urn:example">pears</shortage></env:Detail>
      </env:Fault>
    </payload>
  </body>
</response>
