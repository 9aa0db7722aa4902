<request>
  <headers>
    <JMSDestination>queue://orders.in</JMSDestination>
    <JMSReplyTo><any/></JMSReplyTo>
  </headers>
  <properties>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">
      <one-of>
        <value>multipart/related</value>
        <value>application/soap+xml</value>
      </one-of>
    </property>
    <property name="SOAPJMS_requestURI">jms:jndi:orders</property>
  </properties>
  <body>
    <soap-version>1.2</soap-version>
    <payload>
      <claim xmlns="urn:example" xmlns:xop="http://www.w3.org/2004/08/xop/include">
        <image><xop:Include href="cid:photo@example.org"/></image>
      </claim>
    </payload>
    <attachment id="photo@example.org" content-type="application/octet-stream" encoding="base64">
      AP8NCi0tgP7DKAoNGn8A6Q0K
    </attachment>
  </body>
</request>
