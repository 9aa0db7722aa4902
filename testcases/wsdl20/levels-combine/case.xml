<case>
  <title>Each setting is ranked on its own: endpoint, then service, then binding</title>
  <note>The content of the W3C test is not known to us; this is the WSDL 2.0 twin of test 0014.</note>
  <rule>delivery-mode-header</rule>
  <rule>expiration-header</rule>
  <rule>priority-header</rule>
  <w3c-test>0016</w3c-test>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <wsdl service="{urn:example}Shop" port="Jms" operation="order"/>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
