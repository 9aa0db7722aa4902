<case>
  <title>When the address and the environment both give a priority, one of the two is used</title>
  <note>
    An address that does not come from a WSDL is part of the environment, so the standard does not rank the
    two.
  </note>
  <rule>priority-header</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders?priority=1</address>
    <setting name="priority">7</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
</case>
