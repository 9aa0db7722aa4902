<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
    <JMSReplyTo><any/></JMSReplyTo>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">application/soap+xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload>
      <o:order xmlns:o="urn:example" xmlns:s="urn:example:stock">
        <o:line sku="P-12" s:grade="A &amp; B">pears &lt; 80 mm</o:line>
        <o:line sku="Q-3" s:grade="&quot;best&quot;">  quinces  </o:line>
        <remark xmlns=""/>
      </o:order>
    </payload>
  </body>
</request>
