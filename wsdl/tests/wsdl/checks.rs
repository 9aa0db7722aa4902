use sjmsmdl::Dialect;

use crate::support::*;

const ADDRESS: &str = "jms:queue:orders";
const HTTP: &str = r#"transport="http://schemas.xmlsoap.org/soap/http""#;

#[test]
fn each_defect_of_wsdl11_gives_one_finding_on_its_line() {
    assert_findings(&read(WSDL11), &[]);
    for (old, new, finding) in [
        (TRANSPORT, HTTP, r#"wsdl-transport a.wsdl:8: binding "Binding" is used with a jms: address"#),
        (TRANSPORT, "", "wsdl-transport a.wsdl:8:"),
        (
            "soapjms/\"/>",
            "soapjms\"/>",
            r#"wsdl-transport a.wsdl:8: the transport of binding "Binding" lacks the final slash"#,
        ),
        (TRANSPORT, r#"transport="http://schemas.xmlsoap.org/soap/jms""#, "wsdl-transport a.wsdl:8: binding"),
        ("<soap:binding ", "<t:binding ", "wsdl-transport a.wsdl:7:"),
        ("<soap:address ", "<t:address ", r#"wsdl-address a.wsdl:14: port "Jms" has no address"#),
        ("</port>", r#"<soap:address location="jms:queue:b"/></port>"#, "wsdl-address a.wsdl:17:"),
        (ADDRESS, "", "wsdl-address a.wsdl:14:"),
        (ADDRESS, "REPLACE_WITH_ACTUAL_URL", "wsdl-address a.wsdl:16:"),
        (
            ADDRESS,
            "https://host/orders",
            "wsdl-address a.wsdl:16: the binding is SOAP/JMS, but the address is for HTTP",
        ),
        (ADDRESS, "queue:orders", "wsdl-address a.wsdl:16: the address starts with a lookup variant"),
        (
            "<!--operation-->",
            r#"<fault name="F"/>"#,
            r#"wsdl-reference a.wsdl:10: the port type's operation "order" has no fault "F""#,
        ),
        (
            "<!--operation-->",
            r#"<output><soap:header message="t:N"/></output>"#,
            "wsdl-reference a.wsdl:10: <header> names the message",
        ),
        ("<!--operation-->", "<input/>", "wsdl-binding-complete a.wsdl:10:"),
        (
            "</portType>",
            r#"<operation name="b"><input message="t:M"/></operation></portType>"#,
            r#"wsdl-binding-complete a.wsdl:7: binding "Binding" lacks operation "b""#,
        ),
        ("<!--binding-->", r#"<operation name="order"/>"#, "wsdl-binding-complete a.wsdl:10:"),
        ("soapAction=", "soapaction=", "wsdl-setting-spelling a.wsdl:10: soapaction is ignored"),
        ("<soap:operation ", "<operation ", "wsdl-setting-spelling a.wsdl:10: soapAction is ignored"),
        (
            "<!--top-->",
            r#"<service name="Shop"/>"#,
            r#"wsdl-reference a.wsdl:12: there is a second service "Shop""#,
        ),
        (r#" name="Jms""#, "", "wsdl-reference a.wsdl:14: <port> has no name"),
        (ADDRESS, "jms:queue:a b", "wsdl-address a.wsdl:16:"),
        (ADDRESS, "wmq:/msg/queue/orders", "wsdl-address-scheme a.wsdl:16:"),
        (ADDRESS, "jms:queue:a?priority=10", "uri-parameter-value a.wsdl:16:"),
        (
            ADDRESS,
            "jms:queue:a?b=1&c=2",
            "wsdl-document a.wsdl:16: it is not well-formed: a & that starts no reference",
        ),
        (ADDRESS, "jms:queue:@queue.name@", "wsdl-value-unfinished a.wsdl:16: @queue.name@"),
        ("<!--port-->", "<j:priority>10</j:priority>", "wsdl-setting-value a.wsdl:15:"),
        ("<!--port-->", "<j:priority/>", "wsdl-setting-value a.wsdl:15:"),
        ("<!--port-->", "<j:replyToName><a/></j:replyToName>", "wsdl-setting-value a.wsdl:15:"),
        ("<!--service-->", "<j:timeToLive>-1</j:timeToLive>", "wsdl-setting-value a.wsdl:13:"),
        ("<!--binding-->", "<j:deliveryMode>persistent</j:deliveryMode>", "wsdl-setting-value a.wsdl:9:"),
        ("<!--binding-->", "<j:deliveryMode>2</j:deliveryMode>", "wsdl-setting-value a.wsdl:9:"),
        ("<!--port-->", r#"<j:jndiContextParameter value="v"/>"#, "wsdl-setting-value a.wsdl:15:"),
        ("<!--port-->", "<j:jndiURL> </j:jndiURL>", "wsdl-value-unfinished a.wsdl:15: jndiURL is empty"),
        (
            "<!--port-->",
            "<j:jndiURL>tcp://${host}:1</j:jndiURL>",
            "wsdl-value-unfinished a.wsdl:15: ${host} looks",
        ),
        (
            "<!--port-->",
            "<j:timeTolive>1</j:timeTolive>",
            r#"wsdl-setting-spelling a.wsdl:15: unknown element "timeTolive"; did you mean "timeToLive"?"#,
        ),
        (
            "<!--port-->",
            "<j:targetService>a</j:targetService>",
            "wsdl-setting-spelling a.wsdl:15: targetService is no element",
        ),
        (
            "<!--port-->",
            "<priority>1</priority>",
            "wsdl-setting-spelling a.wsdl:15: priority is in the namespace",
        ),
        (
            "<!--port-->",
            r#"<priority xmlns="http://www.w3.org/2010/soapjms">1</priority>"#,
            "wsdl-setting-spelling a.wsdl:15:",
        ),
        (
            "<!--port-->",
            "<j:priority>1</j:priority>\n<j:priority>2</j:priority>",
            "wsdl-setting-repeated a.wsdl:16:",
        ),
        (
            "<!--operation-->",
            "<j:priority>99</j:priority>",
            "wsdl-setting-place a.wsdl:10: priority stands in <operation>",
        ),
        ("<!--top-->", "<j:priority>1</j:priority>", "wsdl-setting-place a.wsdl:2:"),
        ("orders\"/>", "orders\"><j:priority>1</j:priority></soap:address>", "wsdl-setting-place a.wsdl:16:"),
        ("<port ", r#"<port j:priority="1" "#, "wsdl-setting-place a.wsdl:14: priority is an attribute"),
        (
            "t:Binding",
            "t:Bindnig",
            r#"wsdl-reference a.wsdl:14: port "Jms" names the binding "t:Bindnig", which is not defined in the namespace "urn:t"; did you mean "Binding"?"#,
        ),
        (
            "t:Binding",
            "x:Binding",
            r#"wsdl-reference a.wsdl:14: port "Jms" names the binding "x:Binding", but the prefix"#,
        ),
        ("t:Binding", "Binding", "wsdl-reference a.wsdl:14:"),
        (
            "<!--top-->",
            r#"<binding name="Binding"/>"#,
            r#"wsdl-reference a.wsdl:14: port "Jms" names the binding "t:Binding", which is defined 2 times"#,
        ),
        ("t:Orders", "t:Other", "wsdl-reference a.wsdl:7:"),
        (
            r#""order" >"#,
            r#""odrer">"#,
            r#"wsdl-reference a.wsdl:10: portType "Orders" has no operation "odrer"; did you mean "order"?"#,
        ),
        ("t:M", "t:N", "wsdl-reference a.wsdl:5:"),
        (
            "<!--service-->",
            r#"<port name="Jms" binding="t:Binding"><soap:address location="jms:queue:b"/></port>"#,
            "wsdl-reference a.wsdl:14:",
        ),
        (r#"<input message="t:M"/>"#, "", "wsdl-exchange-pattern a.wsdl:5:"),
        ("xmlsoap.org/wsdl/\"", "xmlsoap.org/wsdl\"", "wsdl-document a.wsdl:1: the root element"),
    ] {
        assert_findings(&read(&edited(WSDL11, &[(old, new)])), &[finding]);
    }
}

#[test]
fn each_defect_of_wsdl20_gives_one_finding_on_its_line() {
    assert_findings(&read(WSDL20), &[]);
    for (old, new, finding) in [
        (
            "protocol=\"http://www.w3.org/2010/soapjms/",
            "protocol=\"http://www.w3.org/2003/05/soap/bindings/HTTP/",
            "wsdl-transport a.wsdl:4:",
        ),
        (
            "type=\"http://www.w3.org/ns/wsdl/soap",
            "type=\"http://www.w3.org/ns/wsdl/http",
            "wsdl-transport a.wsdl:4: the type",
        ),
        (
            " wsoap:protocol",
            r#" wsoap:version="1.3" wsoap:protocol"#,
            "wsdl-transport a.wsdl:4: the SOAP version",
        ),
        (ADDRESS, "orders", "wsdl-address a.wsdl:10:"),
        (" address=", " t:address=", "wsdl-address-scheme a.wsdl:10:"),
        ("<!--port-->", "<j:priority>x</j:priority>", "wsdl-setting-value a.wsdl:10:"),
        ("<!--binding-->", r#"<fault ref="t:F"/>"#, "wsdl-reference a.wsdl:5: the interface has no fault"),
        (
            r#"name="order"/>"#,
            r#"name="order"><outfault ref="t:F"/></operation>"#,
            "wsdl-reference a.wsdl:3:",
        ),
        ("<!--binding-->", r#"<operation ref="t:order"/>"#, "wsdl-binding-complete a.wsdl:6:"),
        ("wsoap:action", "action", "wsdl-setting-spelling a.wsdl:6:"),
        ("t:order", "t:other", "wsdl-reference a.wsdl:6:"),
        ("t:Orders\" >", "t:Other\">", "wsdl-reference a.wsdl:8:"),
        (r#"name="Orders""#, r#"name="Orders" extends="t:Base""#, "wsdl-reference a.wsdl:3:"),
        (
            r#"name="order""#,
            r#"name="order" pattern="http://www.w3.org/ns/wsdl/robust-in-only""#,
            "wsdl-exchange-pattern a.wsdl:3:",
        ),
    ] {
        assert_findings(&read(&edited(WSDL20, &[(old, new)])), &[finding]);
    }
    let other =
        edited(WSDL20, &[("<!--top-->", r#"<interface name="Other"/>"#), ("t:Orders\" >", "t:Other\">")]);
    assert_findings(&read(&other), &[r#"wsdl-reference a.wsdl:10: service "Shop" offers interface "Other""#]);
}

#[test]
fn what_is_legal_gives_no_finding() {
    for (old, new) in [
        (
            "<!--port-->",
            "<j:priority>\n  +07\n</j:priority><j:deliveryMode> PERSIS<!-- c -->TENT\t</j:deliveryMode>",
        ),
        (
            "<!--port-->",
            r#"<j:jndiContextParameter name="a" value=""/><j:jndiContextParameter name="b" value="x@y"/>"#,
        ),
        (
            "<!--port-->",
            "<t:priority>high</t:priority><documentation><j:priority>high</j:priority></documentation>",
        ),
        ("t:Binding", " t:Binding\n"),
        (ADDRESS, "\n JMS:queue:orders "),
        (TRANSPORT, "transport=' http://www.w3.org/2010/soapjms/ '"),
        ("wsdl/soap/", "wsdl/soap12/"),
    ] {
        assert_findings(&read(&edited(WSDL11, &[(old, new)])), &[]);
    }
}

#[test]
fn an_http_port_is_left_alone_whatever_is_wrong_with_it() {
    let http = format!(
        r#"<binding name="Web" type="t:Missing"><soap:binding {HTTP}/><j:priority>x</j:priority></binding>
           <service name="Site"><j:typo/><port name="A" binding="t:Web"><j:priority>x</j:priority></port>
             <port name="B" binding="t:Missing"><soap:address location="http://host/"/></port>
             <port name="C" binding="t:Missing"><t:address location="http://host/"/></port></service>"#
    );
    let wsdl = read(&edited(WSDL11, &[("<!--top-->", &http)]));
    assert_findings(&wsdl, &[]);
    assert_eq!(Vec::from_iter(wsdl.ports().unwrap().iter().map(|port| &*port.name)), ["Jms"]);
}

#[test]
fn with_no_soap_jms_port_there_is_no_pass() {
    for edits in [
        &[(TRANSPORT, HTTP), (ADDRESS, "http://host/")][..],
        &[("<service", "<t:service"), ("</service", "</t:service")],
    ] {
        let wsdl = read(&edited(WSDL11, edits));
        assert_findings(&wsdl, &["wsdl-jms-port a.wsdl:1:"]);
        assert_eq!(verdict(&wsdl), None);
    }
}

#[test]
fn an_address_of_another_scheme_gives_no_verdict() {
    assert_eq!(verdict(&read(&edited(WSDL11, &[(ADDRESS, "localhost:61616")]))), None);
}

#[test]
fn a_dialect_is_named_once() {
    for (transport, address, dialect) in [
        ("http://www.tibco.com/namespaces/ws/2004/soap/binding/JMS", "", Dialect::Tibco),
        ("http://www.w3.org/2008/07/soap/bindings/JMS/", ADDRESS, Dialect::Draft),
        ("http://www.soapjms.org/2007/08/soap/bindings/JMS/", ADDRESS, Dialect::Draft),
        ("http://cxf.apache.org/transports/jms", "jms://", Dialect::Cxf),
        ("http://schemas.xmlsoap.org/soap/jms", "jms:/q?transport.jms.a=b", Dialect::Axis2),
        ("http://schemas.xmlsoap.org/soap/jms", "jms:/queue?destination=q", Dialect::Ibm),
        ("http://schemas.xmlsoap.org/soap/jms", "jms://host/q", Dialect::Authority),
        ("http://schemas.xmlsoap.org/soap/http", "jms:Requests", Dialect::SpringWs),
    ] {
        let second = format!(
            r#"<j:priority>x</j:priority><port name="B" binding="t:Binding"><soap:address location="{address}"/></port>"#
        );
        let edits = [
            (TRANSPORT, &*format!("transport='{transport}'")),
            (ADDRESS, address),
            ("<!--service-->", &second),
        ];
        let wsdl = read(&edited(WSDL11, &edits));
        assert_findings(&wsdl, &["wsdl-transport a.wsdl:8:"]);
        assert_eq!(wsdl.check().unwrap().dialect, Some(dialect));
    }
}

#[test]
fn a_dialect_beside_the_standard_is_a_warning() {
    let other =
        r#"<binding name="Old"><soap:binding transport="http://cxf.apache.org/transports/jms"/></binding>"#;
    let wsdl = read(&edited(
        WSDL11,
        &[("<!--top-->", other), ("<!--service-->", r#"<port name="Old" binding="t:Old"/>"#)],
    ));
    assert_findings(&wsdl, &["wsdl-other-dialect a.wsdl:2:"]);
    assert_eq!((verdict(&wsdl), wsdl.check().unwrap().dialect), (Some(true), None));
}

#[test]
fn a_dtd_is_refused() {
    let text = format!("<!DOCTYPE definitions [<!ENTITY a 'b'>]>{WSDL11}");
    let error = read_within(&[("a.wsdl", &text)], &Default::default()).err().unwrap();
    assert!(error.to_string().contains("a.wsdl: it has a document type declaration"), "{error}");
}
