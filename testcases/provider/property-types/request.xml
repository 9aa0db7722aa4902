<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="ripe" type="boolean">true</property>
    <property name="grade" type="byte">-128</property>
    <property name="crates" type="short">32767</property>
    <property name="pears" type="int">-2147483648</property>
    <property name="lot" type="long">9223372036854775807</property>
    <property name="weight" type="float">3.4028235E38</property>
    <property name="bruising" type="double">4.9E-324</property>
    <property name="variety">007</property>
  </properties>
  <body>
    <soap-version>1.1</soap-version>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </body>
</request>
