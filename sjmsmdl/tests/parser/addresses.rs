//! Addresses as people really write them.

use sjmsmdl::{Dialect, MessageParser};

use crate::support::Found;

fn check(uri: &str) -> Found {
    Found(MessageParser::default().check_uri(uri).unwrap())
}

#[test]
fn raw_slashes_and_colons_conform() {
    check("jms:jndi:dynamicQueues/orders?jndiURL=tcp://localhost:61616&priority=3").none();
    check("jms:jndi:orders?jndiURL=vm://local?broker.persistent=false&userprop=").none();
    check("jms:jndi:java:comp/env/jms/orders?jndiURL=file:/C:/admin").none();
}

#[test]
fn a_repeated_parameter_warns_and_the_last_counts() {
    check("jms:queue:orders?priority=1&priority=2")
        .are(&["warning uri-repeated-parameter"])
        .saying(r#""2" counts"#);
    check("jms:queue:orders?priority=99&priority=2").are(&["warning uri-repeated-parameter"]);
}

#[test]
fn an_invalid_value_is_an_error() {
    for parameter in [
        "deliveryMode=WRONG",
        "deliveryMode=persistent",
        "deliveryMode=2",
        "priority=10",
        "priority=-1",
        "priority=",
        "timeToLive=1s",
    ] {
        check(&format!("jms:queue:orders?{parameter}")).are(&["error uri-parameter-value"]);
    }
}

#[test]
fn both_reply_names_are_an_error() {
    check("jms:queue:orders?replyToName=a&topicReplyToName=b").are(&["error uri-one-reply-name"]);
    check("jms:jndi:orders?topicReplyToName=b").are(&["note uri-topic-reply-unused"]);
}

#[test]
fn a_near_miss_names_the_parameter_that_was_meant() {
    for (parameter, meant) in [
        ("timeTolive=600", "timeToLive"),
        ("replyToQueueName=r", "replyToName"),
        ("jndiUrl=x", "jndiURL"),
        ("prority=1", "priority"),
        ("replyToTopicName=t", "topicReplyToName"),
    ] {
        check(&format!("jms:queue:orders?{parameter}"))
            .are(&["warning uri-parameter-spelling"])
            .saying(&format!("did you mean {meant:?}"));
    }
    check("jms:queue:orders?receiveTimeout=1&messageType=text&region=eu").none();
}

#[test]
fn an_ampersand_for_the_question_mark_warns() {
    check("jms:jndi:orders&receiveTimeout=10000")
        .are(&["warning uri-encoding"])
        .saying(r#""&" stands where "?" was meant"#);
}

#[test]
fn an_xml_escape_is_named() {
    check("jms:queue:orders?a=1&amp;jndiURL=x")
        .are(&["error uri-syntax malformedRequestURI"])
        .saying("XML escape was left in");
}

#[test]
fn a_password_warns_and_is_masked() {
    check("jms:queue:orders?username=u&password=secret").are(&["warning uri-secret"]).saying("password=***");
    for uri in [
        "jms:queue:q?password=hunter2&password=hunter2",
        "jms:queue:q?password=hunter2 x",
        "jms:jndi:q?jndiURL=amqp://u:hunter2@h&jndiURL=amqp://u:hunter2@h",
        "jms:jndi:q?priority=1;password=hunter2",
        "jms:jndi:q&password=hunter2",
    ] {
        let found = check(uri);
        assert!(
            !found.0.is_empty() && !found.messages().concat().contains("hunter2"),
            "{:?}",
            found.messages()
        );
    }
}

#[test]
fn a_vendor_variant_warns() {
    check("jms:jndi-topic:dynamicTopics/news")
        .are(&["warning uri-variant unsupportedLookupVariant"])
        .saying("CXF");
    check("jms:Queue:orders")
        .are(&["warning uri-variant unsupportedLookupVariant"])
        .saying(r#"did you mean "queue""#);
}

#[test]
fn other_dialects_are_named() {
    for (uri, dialect) in [
        ("jms:RequestQueue?replyToName=R", Some(Dialect::SpringWs)),
        ("jms:/Orders?transport.jms.ConnectionFactoryJNDIName=f", Some(Dialect::Axis2)),
        ("jms:/queue?destination=q&connectionFactory=f", Some(Dialect::Ibm)),
        ("jms://host:61616/q", Some(Dialect::Authority)),
        ("jms:jndi:q", None),
    ] {
        assert_eq!(Dialect::of_uri(uri), dialect);
        assert_eq!(check(uri).0.is_empty(), dialect.is_none(), "{uri}");
    }
}
