<response>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload>
      <env:Fault xmlns:env="http://www.w3.org/2003/05/soap-envelope">
        <env:Code>
          <env:Value>env:Receiver</env:Value>
        </env:Code>
        <env:Reason><env:Text xml:lang="en">The order was not taken</env:Text></env:Reason>
      </env:Fault>
    </payload>
  </body>
  <findings>
    <finding rule="is-fault"/>
  </findings>
</response>
