use sjmsmdl::{Context, Dialect, JmsUri, MessageParser, mask, mask_text};

pub fn seeds() -> Vec<Vec<u8>> {
    Vec::from(
        [
            "jms:jndi:a/b%20c?jndiURL=tcp://u:p@h:1&priority=3&password=x&jndi-a=%C3%A9",
            "jms:queue:q?deliveryMode=PERSISTENT&timeToLive=5&replyToName=r&targetService=s&own=1",
            "jms:topic:t?topicReplyToName=r",
            "jms:/queue?destination=q&connectionFactory=f&deliveryMode=1",
            "jms:/q?transport.jms.ReplyDestination=r&java.naming.provider.url=tcp://h",
        ]
        .map(Vec::from),
    )
}

/// No address panics, what is sent of one is an address to the same place, and a password that is added never shows.
pub fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let Ok(findings) = MessageParser::default().check_uri(&text) else { return false };
    _ = (Dialect::standard_uri(&text), mask(&text), mask_text(&text));
    let Ok(uri) = text.parse::<JmsUri>() else {
        assert!(findings.iter().any(|finding| finding.is_error()));
        return false;
    };
    let sent: JmsUri = uri.request_uri().parse().expect("a request URI is a URI");
    assert_eq!(sent.target(), uri.target());

    // Text that the input cannot hold, since it is longer.
    let secret = "s".repeat(text.len() + 20);
    if let Ok(with_secret) =
        format!("{text}{}password={secret}", if text.contains('?') { '&' } else { '?' }).parse::<JmsUri>()
    {
        assert!(!(with_secret.to_string() + &with_secret.request_uri()).contains(&secret));
    }
    let context = Context::new(uri);
    _ = (context.send_options(), context.reply_targets(), context.jndi_environment());
    true
}
