use pretty_assertions::assert_eq;
use sjms_wsdl::Selection;

use crate::support::*;

/// The description, with no white space between tags.
fn described(text: &str) -> String {
    read(text).describe(&Selection::default()).unwrap().unwrap().lines().map(str::trim).collect()
}

#[track_caller]
fn assert_holds(text: &str, edits: &[(&str, &str)], parts: &[&str]) {
    let found = described(&edited(text, edits));
    for part in parts {
        let (wanted, part) = part.strip_prefix("no ").map_or((true, *part), |part| (false, part));
        assert_eq!(found.contains(part), wanted, "{part} in {found}");
    }
}

#[test]
fn both_versions_give_the_messages_that_the_standard_implies() {
    let context = r#"<uri>jms:queue:orders?priority=1&amp;targetService=s&amp;own=1&amp;priority=2</uri>
        <setting name="priority" from="uri">2</setting><setting name="targetService" from="uri">s</setting>
        <setting name="replyToName" from="port">out</setting><setting name="deliveryMode" from="service">NON_PERSISTENT</setting>
        <setting name="timeToLive" from="binding">5</setting>"#;
    let properties = r#"<property name="SOAPJMS_bindingVersion">1.0</property>
        <property name="SOAPJMS_contentType"><one-of><value>text/xml</value><value>multipart/related</value></one-of></property>
        <property name="SOAPJMS_requestURI">jms:queue:orders</property>"#;
    let wanted = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><descriptions version="1">
        <port namespace="urn:t" service="Shop" name="Jms" soap-version="1.1"><context>{context}</context>
          <operation name="order">
            <request>
              <headers>
                <JMSDestination>queue://orders</JMSDestination><JMSReplyTo>queue://out</JMSReplyTo>
                <JMSDeliveryMode>NON_PERSISTENT</JMSDeliveryMode><JMSPriority>2</JMSPriority><time-to-live>5</time-to-live>
              </headers>
              <properties>{properties}
                <property name="SOAPJMS_targetService">s</property><property name="SOAPJMS_soapAction">urn:order</property>
              </properties>
              <body><soap-version>1.1</soap-version></body>
              <context>{context}<setting name="soapAction" from="binding">urn:order</setting></context>
            </request>
            <response>
              <headers>
                <JMSDestination>queue://out</JMSDestination>
                <JMSCorrelationID><one-of><request-correlation-id/><request-message-id/></one-of></JMSCorrelationID>
              </headers>
              <properties>{properties}<property name="SOAPJMS_isFault" type="boolean">false</property></properties>
              <body><soap-version>1.1</soap-version></body>
            </response>
          </operation>
        </port></descriptions>"#
    );
    let edits = [
        ("<!--binding-->", "<j:timeToLive>5</j:timeToLive><j:deliveryMode>PERSISTENT</j:deliveryMode>"),
        (
            "<!--service-->",
            "<j:deliveryMode>NON_PERSISTENT</j:deliveryMode><j:replyToName>lost</j:replyToName>",
        ),
        ("<!--port-->", "<j:replyToName> out </j:replyToName><j:priority>9</j:priority>"),
        ("queue:orders", "queue:orders?priority=1&amp;targetService=s&amp;own=1&amp;priority=2"),
    ];
    for text in [WSDL11, &edited(WSDL20, &[(" wsoap:protocol", r#" wsoap:version="1.1" wsoap:protocol"#)])] {
        assert_eq!(described(&edited(text, &edits)), wanted.lines().map(str::trim).collect::<String>());
    }
}

#[test]
fn destinations_follow_the_variant() {
    let topic = ("<!--port-->", "<j:topicReplyToName>news</j:topicReplyToName>");
    assert_holds(WSDL11, &[topic], &["<JMSReplyTo>topic://news<"]);
    let queue = ("<!--binding-->", "<j:replyToName>a  b\\c</j:replyToName>");
    assert_holds(
        WSDL11,
        &[topic, queue, ("queue:", "topic:")],
        &["<JMSDestination>topic://orders<", "<JMSReplyTo>queue://a  b\\c<"],
    );
    for address in ["jms:jndi:", "jms:other:", "wmq:", "jms:"] {
        assert_holds(
            WSDL11,
            &[queue, ("jms:queue:", address)],
            &["<JMSDestination><any/>", "<JMSReplyTo><any/>", "no queue://"],
        );
    }
}

#[test]
fn patterns_actions_and_faults_of_wsdl11() {
    assert_holds(
        WSDL11,
        &[(r#"<output message="t:M"/>"#, "")],
        &["<one-way>", "<JMSReplyTo><absent/>", "no <response>"],
    );
    assert_holds(WSDL11, &[(r#"<input message="t:M"/>"#, "")], &["no <operation"]);
    assert_holds(WSDL11, &[("urn:order", "")], &["no soapAction"]);
    assert_holds(
        WSDL11,
        &[("<!--operation-->", r#"<fault name="F"/>"#)],
        &[r#"<fault name="F"><response>"#, r#""boolean">true<"#],
    );
    let optional =
        [("wsdl/soap/", "wsdl/soap12/"), ("soapAction=", r#"soapActionRequired="false" soapAction="#)];
    assert_holds(
        WSDL11,
        &optional,
        &["application/soap+xml", "<value>urn:order</value><absent/>", r#"no name="soapAction""#],
    );

    let overload = (
        "</portType>",
        r#"<operation name="order"><input name="quiet" message="t:M"/></operation></portType>"#,
    );
    assert_holds(WSDL11, &[overload, ("<!--operation-->", r#"<input name="quiet"/>"#)], &["<one-way>"]);
    assert_holds(WSDL11, &[overload, ("<!--operation-->", "<input/>")], &["<one-way>"]);
    assert_holds(WSDL11, &[("t:Orders", "t:Remote"), ("<!--operation-->", "<input/>")], &["<one-way>"]);
}

#[test]
fn patterns_and_inheritance_of_wsdl20() {
    assert_holds(WSDL20, &[], &[r#"soap-version="1.2""#, "<request>"]);
    assert_holds(
        WSDL20,
        &[("</binding>", r#"<operation ref="t:order" wsoap:action="b"/></binding>"#)],
        &[">urn:order<"],
    );
    let pattern = |name| format!(r#"name="order" pattern="http://www.w3.org/ns/wsdl/{name}""#);
    assert_holds(WSDL20, &[(r#"name="order""#, &pattern("in-only"))], &["<one-way>"]);
    assert_holds(WSDL20, &[(r#"name="order""#, &pattern("robust-in-only"))], &["no <operation"]);
    let bases = r#"<interface name="A" extends="t:B t:Orders"><operation name="a"><outfault ref="t:F"/></operation></interface>
                   <interface name="B"><operation name="b"/></interface>"#;
    let text = edited(
        WSDL20,
        &[("<!--top-->", bases), (r#"name="Orders""#, r#"name="Orders" extends=" t:A  t:B ""#)],
    );
    let found = described(&text);
    assert_eq!(
        [r#"<operation name="#, r#"<fault name="F">"#, "SOAPJMS_soapAction"]
            .map(|part| found.matches(part).count()),
        [3, 1, 1]
    );
}

#[test]
fn an_invalid_value_is_not_expected_of_a_header() {
    let setting = |name: &str, value: &str| format!("<j:{name}>{value}</j:{name}>");
    for value in ["10", "-1", "1.0", "", "1e0"] {
        assert_holds(WSDL11, &[("<!--port-->", &setting("priority", value))], &["no <JMSPriority>"]);
    }
    let longest = i64::MAX.to_string();
    assert_holds(
        WSDL11,
        &[("<!--port-->", &setting("timeToLive", &longest))],
        &[&format!("<time-to-live>{longest}<")],
    );
    assert_holds(
        WSDL11,
        &[("<!--port-->", &setting("timeToLive", "9223372036854775808"))],
        &["no <time-to-live>"],
    );
}

#[test]
fn passwords_are_masked() {
    let edits = [
        ("queue:orders", "queue:orders?password=hush&amp;jndiURL=amqp://u:hush@host&amp;a=1"),
        (
            "<!--port-->",
            r#"<j:jndiContextParameter name="java.naming.security.credentials" value="hush &amp; hush"/>"#,
        ),
    ];
    assert_holds(
        WSDL11,
        &edits,
        &["no hush", "password=***&amp;jndiURL=amqp://u:***@host&amp;a=1</uri>", r#"from="port">***<"#],
    );
    assert!(!findings(&read(&edited(WSDL11, &edits))).concat().contains("hush"));
}

#[test]
fn the_limits_are_named_and_what_is_just_within_them_works() {
    let with = |count: usize| {
        let settings = |level| {
            (0..count)
                .map(|n| format!(r#"<j:jndiContextParameter name="{level}{n}" value="v"/>"#))
                .collect::<String>()
        };
        let address = format!(
            "queue:orders?{}",
            Vec::from_iter((1..count).map(|n| format!("jndi-{n}=v"))).join("&amp;")
        );
        let edits = [
            ("<!--binding-->", settings("b")),
            ("<!--service-->", settings("s")),
            ("<!--port-->", settings("p")),
            ("queue:orders", address),
        ];
        read(&edited(WSDL11, &edits.each_ref().map(|(old, new)| (*old, &**new))))
    };
    assert_eq!(with(249).operations(&Selection::default()).unwrap()[0].port.settings.len(), 996);
    assert!(with(251).ports().unwrap_err().to_string().contains("the limit of 250 settings"));
    let escapes =
        |count| read(&edited(WSDL11, &[("queue:orders", &format!("queue:{}", "%61".repeat(count)))])).ports();
    assert!(escapes(249).is_ok() && escapes(250).is_err_and(|error| error.to_string().contains("escapes")));

    let ports: String = (0..1000).map(|n| format!(r#"<port name="P{n}" binding="t:Binding"/>"#)).collect();
    let vast = read(&edited(
        WSDL11,
        &[("<!--service-->", &ports), ("<!--binding-->", &r#"<operation name="order"/>"#.repeat(1000))],
    ));
    assert!(vast.describe(&Selection::default()).unwrap_err().to_string().contains("max-body"));
    assert_eq!(
        vast.operations(&Selection { port: Some("P7".into()), ..Selection::default() }).unwrap().len(),
        1001
    );
}
