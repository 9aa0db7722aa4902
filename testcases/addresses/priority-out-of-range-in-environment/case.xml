<case>
  <title>A priority of 10 in the environment never reaches JMSPriority</title>
  <note>No subcode is defined for this. A client that sends with a valid priority earns a warning.</note>
  <rule>setting-valid</rule>
  <rule>priority-range</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <setting name="priority">10</setting>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="refused" client="refuses"/>
  <outcome name="sent" client="succeeds" service="delivers"/>
</case>
