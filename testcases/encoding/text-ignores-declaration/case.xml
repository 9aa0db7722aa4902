<case>
  <title>In a TextMessage, the encoding in the XML declaration means nothing</title>
  <note>
    Text is already characters. A service that turns it into bytes and then obeys the declaration garbles
    it.
  </note>
  <rule>payload-delivered</rule>
  <rule>fault-founded</rule>
  <soap-version>1.1</soap-version>
  <jndi name="orders">queue://orders.in</jndi>
</case>
