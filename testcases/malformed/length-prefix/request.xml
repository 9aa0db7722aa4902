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
    <raw encoding="base64">
      AKE8ZW52OkVudmVsb3BlIHhtbG5zOmVudj0iaHR0cDovL3NjaGVtYXMueG1sc29hcC5vcmcvc29h
      cC9lbnZlbG9wZS8iPgogIDxlbnY6Qm9keT48b3JkZXIgeG1sbnM9InVybjpleGFtcGxlIj4xMiBj
      cmF0ZXMgb2YgcGVhcnM8L29yZGVyPjwvZW52OkJvZHk+CjwvZW52OkVudmVsb3BlPg==
    </raw>
  </body>
  <findings>
    <finding rule="bytes-unprefixed"/>
  </findings>
</request>
