<case>
  <title>An address with both reply names is refused, or else replyToName wins</title>
  <note>
    RFC 6167 forbids such an address, while the binding says to ignore topicReplyToName when replyToName is
    set.
  </note>
  <rule>uri-one-reply-name</rule>
  <rule>reply-to-name</rule>
  <soap-version>1.1</soap-version>
  <client>
    <address>jms:queue:invoices?replyToName=invoices.out&amp;topicReplyToName=invoices.news</address>
    <payload><order xmlns="urn:example">12 crates of pears</order></payload>
  </client>
  <outcome name="refused" client="refuses"/>
  <outcome name="queue-wins" client="succeeds" service="delivers"/>
</case>
