//! Headers, properties and faults as people really send them.

use sjmsmdl::jms::{Body, DeliveryMode, Destination, Message, SendOptions, Value};
use sjmsmdl::{Context, MessageFile, Role};

use crate::support::*;

fn check_with(context: &str, request: &Message) -> Found {
    check_as(Role::Request, request, &serde_json::from_str(context).unwrap())
}

#[test]
fn a_plain_exchange_conforms() {
    check(&request()).none();
    check_response(&response(), &request()).none();
}

#[test]
fn a_vendors_content_type_property_is_never_taken_for_ours() {
    let bare = request().without("contentType");
    check(&bare.clone().plus("Content_Type", "text/xml"))
        .are(&["error content-type-present missingContentType"])
        .saying("Content_Type");
    check(&bare.plus("Content-Type", "text/xml"))
        .are(&["error content-type-present missingContentType", "warning property-name"]);
}

#[test]
fn a_null_property_is_absent() {
    check(&request().with("contentType", Value::Null))
        .are(&["error content-type-present missingContentType"]);
}

#[test]
fn quotes_around_charset_and_action_conform() {
    let request =
        request().with("contentType", r#"text/xml; charset="utf-8""#).with("soapAction", r#""getQuote""#);
    check_with(r#"{"environment": {"soapAction": "getQuote"}}"#, &request).none();
}

#[test]
fn the_two_actions_of_soap12_must_agree() {
    let soap12 =
        request().holding(soap12(ECHO)).with("contentType", r#"application/soap+xml; action="urn:a""#);
    check(&soap12.clone().with("soapAction", "urn:b"))
        .are(&["error soap-action-agrees mismatchedSoapAction"]);
    check(&soap12.clone().with("soapAction", r#""urn:a""#)).none();
    check(&soap12).are(&["warning soap-action-repeated missingSoapAction"]);
    check(&request().with("contentType", r#"text/xml; action="urn:a""#).with("soapAction", "urn:b")).none();
}

#[test]
fn a_bytes_reply_to_a_text_request_is_the_services_fault() {
    check_response(&response(), &request().holding_text(soap11(ECHO)))
        .are(&["error response-message-type"])
        .blaming("service");
}

#[test]
fn echoing_the_message_id_is_named_as_a_habit() {
    let mut request = request();
    request.headers.correlation_id = Some("abc".into());
    check_response(&response(), &request)
        .are(&["error response-correlation"])
        .saying(r#""message ID" habit"#)
        .blaming("service");
}

#[test]
fn a_response_follows_its_request() {
    let mut stray = response().without("requestURI");
    stray.headers.destination = Some(Destination::queue("elsewhere"));
    stray.headers.delivery_mode = Some(DeliveryMode::NonPersistent);
    stray.headers.correlation_id = Some("ID:2".into());
    check_response(&stray, &request()).are(&[
        "error response-correlation",
        "error response-destination",
        "warning response-delivery-mode",
        "error response-request-uri",
    ]);
    check_as(Role::Response, &stray, &Context::default()).none();
}

#[test]
fn a_response_should_expire_if_its_request_does() {
    let mut expiring = request();
    expiring.headers.expiration = Some(i64::MAX);
    check_response(&response(), &expiring).are(&["warning response-expiration"]);
}

#[test]
fn reply_to_must_suit_the_pattern() {
    check_as(Role::OneWay, &request(), &Context::default())
        .are(&["error one-way-reply-to"])
        .blaming("client");
    check(&response()).are(&["error reply-to-present"]);
}

#[test]
fn is_fault_must_read_as_a_boolean() {
    let fault = || fault11("env:Server", "");
    check_response(&fault(), &request()).none();
    check_response(&fault().with("isFault", 1), &request())
        .are(&["error is-fault-readable"])
        .saying("cannot read int as boolean");
    check_response(&fault().with("isFault", "true"), &request()).are(&["warning property-type"]);
    check_response(&fault().with("isFault", "1"), &request())
        .are(&["warning property-type", "error is-fault"]);
    check_response(&fault().without("isFault"), &request()).are(&["error is-fault"]);
    check_response(&response().with("isFault", true), &request()).are(&["error is-fault"]);
}

#[test]
fn a_subcode_inside_detail_is_named_as_the_draft_form() {
    let draft = fault11("env:Client", "<detail><j:missingContentType/></detail>");
    check_response(&draft, &request().without("contentType"))
        .are(&["warning fault-subcode-place"])
        .saying("2009 draft");
}

#[test]
fn a_defect_must_earn_its_own_subcode() {
    let defective = request().without("contentType");
    check_response(&fault11("j:missingContentType", ""), &defective).none();
    for wrong in [
        response(),
        fault11("env:Client", ""),
        fault11("j:contentTypeMismatch", ""),
        fault11("env:missingContentType", ""),
    ] {
        check_response(&wrong, &defective).are(&["error fault-required"]);
    }
    check_response(&fault11("j:missingContentType", ""), &request()).are(&["error fault-founded"]);
}

#[test]
fn where_the_standard_leaves_the_subcode_open_so_do_we() {
    check_response(&fault11("j:missingTargetService", ""), &request()).none();
    check_response(&fault11("j:unrecognizedBindingVersion", ""), &request().without("bindingVersion")).none();
    for code in ["j:malformedRequestURI", "j:unsupportedLookupVariant"] {
        check_response(
            &fault11(code, "").with("requestURI", "jms:domain:q"),
            &request().with("requestURI", "jms:domain:q"),
        )
        .none();
    }
}

#[test]
fn a_service_may_look_at_the_soap_version_first() {
    check_response(&fault11("env:VersionMismatch", ""), &request().without("contentType")).none();
}

#[test]
fn text_whose_charset_labels_differ_may_earn_a_mismatch() {
    let declaring = |charset: &str| {
        let xml = format!("<?xml version='1.0' encoding='{charset}'?>{}", soap11(""));
        Message {
            body: Body::Text(Some(xml.into())),
            ..request().with("contentType", "text/xml; charset=UTF-8")
        }
    };
    let fault = fault11("j:contentTypeMismatch", "");
    let text = String::from_utf8(fault.body.data().unwrap().to_vec()).unwrap();
    let fault = Message { body: Body::Text(Some(text.into())), ..fault };
    check_response(&fault, &declaring("UTF-16")).none();
    for alias in ["utf-8", "UTF8"] {
        check_response(&fault, &declaring(alias)).are(&["error fault-founded"]);
    }
}

#[test]
fn a_secret_may_go_unused_only_if_it_came_in_the_address() {
    let misses_it = |context| check_with(context, &request()).messages().concat().contains("was absent");
    assert!(!misses_it(r#"{"uri": "jms:jndi:in?jndi-password=x", "jndi": {"environment": {}}}"#));
    assert!(misses_it(
        r#"{"uri": "jms:jndi:in", "environment": {"jndi-password": "x"}, "jndi": {"environment": {}}}"#
    ));
}

#[test]
fn a_soap12_subcode_stands_under_sender() {
    let fault = |code| {
        let content = format!(
            "<env:Fault xmlns:j='http://www.w3.org/2010/soapjms/'><env:Code><env:Value>env:{code}</env:Value>\
             <env:Subcode><env:Value>j:missingSoapAction</env:Value></env:Subcode></env:Code>\
             <env:Reason><env:Text xml:lang='en'/></env:Reason></env:Fault>"
        );
        response().holding(soap12(&content)).with("contentType", "application/soap+xml").with("isFault", true)
    };
    check_response(&fault("Sender"), &request()).none();
    check_response(&fault("Receiver"), &request()).are(&["error fault-code-sender"]);
    check_response(&fault("Client"), &request()).are(&["error envelope-structure"]);
}

#[test]
fn a_time_to_live_that_was_not_applied_is_the_clients_fault() {
    let context = r#"{"uri": "jms:queue:orders?timeToLive=1000"}"#;
    check_with(context, &request()).are(&["error expiration-header"]).blaming("client");
    let living = |time_to_live| {
        request()
            .stamp(&Destination::queue("orders"), SendOptions { time_to_live, ..SendOptions::default() })
            .unwrap()
    };
    check_with(context, &living(1003)).none();
    check_with(context, &living(1_000_000)).are(&["error expiration-header"]);
}

#[test]
fn each_setting_must_show() {
    let context = r#"{"uri": "jms:jndi:in?priority=8&deliveryMode=NON_PERSISTENT&replyToName=out&targetService=s&jndi-a=1",
        "environment": {"soapAction": "a"},
        "jndi": {"bindings": {"in": "queue://q1", "out": "queue://q2"}, "environment": {}}}"#;
    check_with(context, &request()).are(&[
        "error request-uri-address",
        "error destination",
        "error reply-to-name",
        "error delivery-mode-header",
        "error priority-header",
        "error jndi-environment",
        "error target-service-present missingTargetService",
        "error soap-action-present missingSoapAction",
    ]);
}

#[test]
fn a_stamp_that_contradicts_the_send_call_is_the_providers_fault() {
    let context = r#"{"uri": "jms:queue:orders?priority=8", "send": {"deliveryMode": "PERSISTENT", "priority": 8, "timeToLive": 0}}"#;
    check_with(context, &request()).are(&["error send-stamps"]).blaming("provider");
}

#[test]
fn an_unknown_header_or_name_never_gives_an_error() {
    let mut request = request().with("requestURI", "jms:jndi:in");
    request.headers = sjmsmdl::jms::Headers { reply_to: request.headers.reply_to, ..Default::default() };
    check_with(
        r#"{"uri": "jms:jndi:in?priority=8&deliveryMode=NON_PERSISTENT&timeToLive=5&replyToName=out"}"#,
        &request,
    )
    .none();
    check_response(&response().with("requestURI", "jms:jndi:in"), &request).none();
}

#[test]
fn request_iri_names_the_2007_submission() {
    check(&request().without("requestURI").with("requestIRI", "jms:jndi:q"))
        .are(&["error request-uri-present missingRequestURI"])
        .saying("2007 submission");
}

#[test]
fn each_defect_of_the_request_uri_has_its_finding() {
    let with = |uri| check(&request().with("requestURI", uri));
    with("").are(&["error request-uri-syntax malformedRequestURI"]);
    with("jms:nosuch:q").are(&["error request-uri-variant unsupportedLookupVariant"]);
    with("jms:vnd.example.pipe:q").are(&["warning uri-variant unsupportedLookupVariant"]);
    with("jms:jndi:q?targetService=s")
        .are(&["error request-uri-target-service targetServiceNotAllowedInRequestURI"]);
    with("jms:jndi:q?priority=3&replyToName=r&mine=1").are(&["warning request-uri-leftovers"]);
}

#[test]
fn an_absent_binding_version_has_no_subcode() {
    check(&request().without("bindingVersion")).are(&["error binding-version-present"]);
    check(&request().with("bindingVersion", "0.3"))
        .are(&["error binding-version unrecognizedBindingVersion"]);
    check(&request().with("bindingVersion", 1.0)).are(&["warning property-type"]);
}

#[test]
fn a_vendors_own_properties_conform() {
    check(&request().plus("transportVersion", 1).plus("JMS_IBM_Format", "MQSTR").plus("Content_Type", "x"))
        .none();
}

#[test]
fn the_other_message_types_are_refused() {
    for body in [Body::Map, Body::Stream, Body::Object, Body::Message] {
        check(&Message { body, ..request() }).are(&["error message-type unsupportedJMSMessageFormat"]);
    }
}

#[test]
fn the_role_follows_from_reply_to() {
    let role = |json: &str| MessageFile::read_all(json).next().unwrap().map(|(_, file)| file.role);
    assert_eq!(role(r#"{"type": "map", "headers": {"JMSReplyTo": "queue://r"}}"#), Ok(Role::Request));
    assert_eq!(role(r#"{"type": "map"}"#), Ok(Role::OneWay));
    assert!(
        role(r#"{"type": "map", "context": {"request": {"type": "map"}}}"#).unwrap_err().contains("role")
    );
}

#[test]
fn a_success_cannot_answer_a_broken_request_or_another_version() {
    check_response(&response(), &request().holding("<a")).are(&["error defect-refused"]);
    check_response(&fault11("env:Client", ""), &request().holding("<a")).none();
    check_response(&response().holding(soap12(ECHO)).with("contentType", "application/soap+xml"), &request())
        .are(&["warning response-soap-version"]);
}

#[test]
fn what_the_client_was_given_is_not_its_error() {
    check_with(r#"{"uri": "jms:wmq:q"}"#, &request().with("requestURI", "jms:wmq:q"))
        .are(&["warning uri-variant unsupportedLookupVariant"]);
    check_with(r#"{"uri": "jms:queue:orders?priority=12"}"#, &request()).are(&["warning setting-valid"]);
}
