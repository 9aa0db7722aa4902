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
    <soap-version>1.2</soap-version>
    <payload><order xmlns="urn:example">pêches</order></payload>
    <raw encoding="base64">
      //48AGUAOgBFAG4AdgBlAGwAbwBwAGUAIAB4AG0AbABuAHMAOgBlAD0AIgBoAHQAdABwADoALwAvAHcAdwB3AC4AdwAzAC4A
      bwByAGcALwAyADAAMAAzAC8AMAA1AC8AcwBvAGEAcAAtAGUAbgB2AGUAbABvAHAAZQAiAD4APABlADoAQgBvAGQAeQA+ADwA
      bwByAGQAZQByACAAeABtAGwAbgBzAD0AIgB1AHIAbgA6AGUAeABhAG0AcABsAGUAIgA+AHAA6gBjAGgAZQBzADwALwBvAHIA
      ZABlAHIAPgA8AC8AZQA6AEIAbwBkAHkAPgA8AC8AZQA6AEUAbgB2AGUAbABvAHAAZQA+AA==
    </raw>
  </body>
</request>
