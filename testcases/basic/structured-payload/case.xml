<case>
  <title>Namespaces, attributes and escaped characters in a payload survive the round trip</title>
  <rule>payload-sent</rule>
  <rule>payload-delivered</rule>
  <soap-version>1.2</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
  <client>
    <address>jms:jndi:orders</address>
    <payload>
      <o:order xmlns:o="urn:example" xmlns:s="urn:example:stock">
        <o:line sku="P-12" s:grade="A &amp; B">pears &lt; 80 mm</o:line>
        <o:line sku="Q-3" s:grade="&quot;best&quot;">  quinces  </o:line>
        <remark xmlns=""/>
      </o:order>
    </payload>
  </client>
</case>
