<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">text/xml</property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
    <property name="SOAPJMS_contentEncoding">gzip</property>
  </properties>
  <body>
    <raw encoding="base64">
      H4sIAAAAAAACAz2OSw6DMAxE95zCygGw2mUUsqjUg0TglkUSW3aK4PaF0nY3ms/TBKqLv9eFMgvB
      WnI1
    </raw>
  </body>
  <findings>
    <finding rule="content-encoding-applied"/>
  </findings>
</request>
