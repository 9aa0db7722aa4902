use super::Subject::{Author, Client, Provider, Receiver, Sender, Service};
use super::{Basis, Duty, Level, Rule, Subject};
use crate::Subcode::{self, *};

const fn must(name: &'static str, party: Subject, section: &'static str) -> Rule {
    let (level, basis, duty) = (Level::Error, Basis::Verified, Duty::Free);
    Rule {
        name,
        level,
        party,
        summary: "",
        section,
        assertion: None,
        basis,
        subcode: None,
        duty,
        testable: true,
    }
}

const fn should(name: &'static str, party: Subject, section: &'static str) -> Rule {
    Rule { level: Level::Warning, ..must(name, party, section) }
}

const fn note(name: &'static str, party: Subject, section: &'static str) -> Rule {
    Rule { level: Level::Note, ..must(name, party, section).untestable() }
}

impl Rule {
    const fn id(self, assertion: &'static str) -> Self {
        Self { assertion: Some(assertion), ..self }
    }

    const fn recalled(self) -> Self {
        Self { basis: Basis::Recalled, ..self }
    }

    const fn recalled_and_tested(self) -> Self {
        Self { basis: Basis::RecalledAndTested, ..self }
    }

    const fn earns(self, subcode: Subcode) -> Self {
        Self { subcode: Some(subcode), duty: Duty::Fault, ..self }
    }

    const fn may_earn(self, subcode: Subcode) -> Self {
        Self { subcode: Some(subcode), ..self }
    }

    const fn untestable(self) -> Self {
        Self { testable: false, ..self }
    }

    const fn unprocessable(self) -> Self {
        Self { duty: Duty::Refuse, ..self }
    }
}

/// The rule of this name, or a message that names the near miss.
pub fn find(name: &str) -> Result<&'static Rule, String> {
    let names = || ALL.iter().map(|rule| rule.name).collect::<Vec<_>>();
    ALL.iter()
        .copied()
        .find(|rule| rule.name == name)
        .ok_or_else(|| crate::unknown_name("rule", name, &names()))
}

macro_rules! rules {
    ($($constant:ident: $summary:literal = $rule:expr;)*) => {
        $(#[doc = $summary] pub static $constant: Rule = Rule { summary: $summary, ..$rule };)*

        /// Every rule.
        pub static ALL: &[&Rule] = &[$(&$constant),*];
    };
}

rules! {
    // Addresses, and the request URI as one of them.
    URI_SYNTAX: "An address follows the grammar of the jms: URI."
        = must("uri-syntax", Author, "RFC 6167, 3").may_earn(MalformedRequestUri).untestable();
    URI_VARIANT: "Only the jndi, queue and topic variants work from one implementation to another."
        = should("uri-variant", Author, "RFC 6167, 4").may_earn(UnsupportedLookupVariant);
    URI_PARAMETER_VALUE: "deliveryMode, priority and timeToLive have valid values."
        = must("uri-parameter-value", Author, "RFC 6167, 4");
    URI_ONE_REPLY_NAME: "One address does not hold both replyToName and topicReplyToName."
        = must("uri-one-reply-name", Author, "RFC 6167, 4");
    URI_REPEATED_PARAMETER: "A parameter is not repeated; if it is, the last one counts."
        = should("uri-repeated-parameter", Author, "2.2").id("Protocol-2002");
    URI_ENCODING: "Reserved characters in a destination or parameter are percent-encoded."
        = should("uri-encoding", Author, "RFC 6167, 5");
    URI_PARAMETER_SPELLING: "A parameter is spelt exactly, since an unknown one is ignored."
        = should("uri-parameter-spelling", Author, "RFC 6167, 4");
    URI_SECRET: "An address holds no password or other secret."
        = should("uri-secret", Author, "RFC 6167, 8");
    URI_TOPIC_REPLY_UNUSED: "topicReplyToName has no meaning with the jndi variant."
        = note("uri-topic-reply-unused", Author, "2.2.2");

    // WSDL. A party that takes its settings from one breaks an error's rule by not refusing the document.
    WSDL_DOCUMENT: "A WSDL is well-formed XML, in version 1.1 or 2.0 of the language throughout."
        = must("wsdl-document", Author, "WSDL");
    WSDL_REFERENCE: "Each import, and each name that a SOAP/JMS port relies on, leads to one definition."
        = must("wsdl-reference", Author, "WSDL");
    WSDL_TRANSPORT: "A SOAP/JMS binding is a SOAP binding with the transport http://www.w3.org/2010/soapjms/."
        = must("wsdl-transport", Author, "3.3").id("WSDLUsage-3003");
    WSDL_ADDRESS: "A SOAP/JMS port has one address, which is the URI of a JMS destination."
        = must("wsdl-address", Author, "3.3").id("WSDLUsage-3004");
    WSDL_ADDRESS_SCHEME: "The address of a SOAP/JMS port is a jms: URI; sjms gives no verdict on any other."
        = should("wsdl-address-scheme", Author, "3.3").id("WSDLUsage-3004").untestable();
    WSDL_SETTING_VALUE: "A soapjms element has a valid value, and a jndiContextParameter has a name and a value."
        = must("wsdl-setting-value", Author, "3.3");
    WSDL_SETTING_PLACE: "A soapjms element has a meaning only directly in a binding, service or port."
        = should("wsdl-setting-place", Author, "3.3").untestable();
    WSDL_SETTING_SPELLING: "A soapjms element or an action has its exact name and namespace, or it is ignored."
        = should("wsdl-setting-spelling", Author, "3.3").untestable();
    WSDL_SETTING_REPEATED: "One binding, service or port gives a setting once, since no repeat is sure to win."
        = should("wsdl-setting-repeated", Author, "3.3").recalled().untestable();
    WSDL_VALUE_UNFINISHED: "A value is not empty, and holds no placeholder that a build should have filled."
        = should("wsdl-value-unfinished", Author, "3.3").recalled().untestable();
    WSDL_EXCHANGE_PATTERN: "An operation is request-response or one-way; the standard covers no other."
        = should("wsdl-exchange-pattern", Author, "2.5").untestable();
    WSDL_BINDING_COMPLETE: "A binding has each operation once, with the input and output that its port type gives it."
        = should("wsdl-binding-complete", Author, "WSDL").recalled().untestable();
    WSDL_OTHER_DIALECT: "Beside a SOAP/JMS port, one of another dialect is not checked, and not every client can use it."
        = should("wsdl-other-dialect", Author, "3.3").untestable();
    WSDL_JMS_PORT: "A WSDL has a SOAP/JMS port, or sjms gives no verdict on it."
        = should("wsdl-jms-port", Author, "3.3").untestable();
    WSDL_IMPORT_REMOTE: "sjms follows only imports with a relative path, and fetches nothing."
        = note("wsdl-import-remote", Author, "WSDL");
    WSDL_REFERENCE_UNREAD: "sjms gives no verdict on a port that relies on an import which it did not read."
        = note("wsdl-reference-unread", Author, "WSDL");
    WSDL_NON_NORMATIVE: "The use of WSDL 2.0 is described in an appendix that is not normative."
        = note("wsdl-non-normative", Author, "1.6");

    // What the client makes of its settings.
    DESTINATION: "A message goes to the destination that its address names."
        = must("destination", Client, "2.2.1").id("Protocol-2004");
    JNDI_ENVIRONMENT: "Given JNDI settings are used to look the destination up."
        = must("jndi-environment", Client, "2.2.1");
    SETTING_VALID: "A client sends nothing when a header setting has an invalid value."
        = should("setting-valid", Client, "2.2.2").recalled();
    DEFAULT_HEADERS: "Where nothing is given, a client sends with the defaults of JMS, unless it has its own."
        = should("default-headers", Client, "RFC 6167, 4");
    DELIVERY_MODE_HEADER: "A given deliveryMode appears in JMSDeliveryMode."
        = must("delivery-mode-header", Client, "2.2.2").id("Protocol-2005");
    PRIORITY_HEADER: "A given priority appears in JMSPriority."
        = must("priority-header", Client, "2.2.2");
    EXPIRATION_HEADER: "A given timeToLive determines JMSExpiration."
        = must("expiration-header", Client, "2.2.2");
    REPLY_TO_NAME: "A given replyToName determines JMSReplyTo."
        = must("reply-to-name", Client, "2.2.2").id("Protocol-2008");
    TOPIC_REPLY_TO_NAME: "A given topicReplyToName, where it applies, determines JMSReplyTo."
        = must("topic-reply-to-name", Client, "2.2.2").id("Protocol-2070");
    TARGET_SERVICE_PRESENT: "A given targetService is sent as SOAPJMS_targetService."
        = must("target-service-present", Client, "2.2.3").id("Protocol-2009").may_earn(MissingTargetService);
    TARGET_SERVICE_VALUE: "SOAPJMS_targetService has the value that was given."
        = must("target-service-value", Client, "2.2.3").id("Protocol-2009");
    SOAP_ACTION_PRESENT: "A given soapAction is sent as SOAPJMS_soapAction."
        = must("soap-action-present", Client, "2.2.3").id("Protocol-2018").may_earn(MissingSoapAction);
    SOAP_ACTION_VALUE: "SOAPJMS_soapAction has the value that was given."
        = must("soap-action-value", Client, "2.2.3").id("Protocol-2018");
    REPLY_TO_PRESENT: "A request sets JMSReplyTo."
        = must("reply-to-present", Client, "2.6.1").recalled_and_tested();
    ONE_WAY_REPLY_TO: "A one-way message does not set JMSReplyTo."
        = must("one-way-reply-to", Client, "2.7").recalled_and_tested();

    // Properties.
    BINDING_VERSION_PRESENT: "Every message has SOAPJMS_bindingVersion."
        = must("binding-version-present", Sender, "2.2.3").recalled_and_tested();
    BINDING_VERSION: "SOAPJMS_bindingVersion is 1.0."
        = must("binding-version", Sender, "2.2.3").id("Protocol-2011").earns(UnrecognizedBindingVersion);
    CONTENT_TYPE_PRESENT: "Every message has SOAPJMS_contentType."
        = must("content-type-present", Sender, "2.2.3").id("Protocol-2016").earns(MissingContentType);
    CONTENT_TYPE: "SOAPJMS_contentType names the MIME format of the body, as it would over HTTP."
        = must("content-type", Sender, "2.2.3");
    CONTENT_TYPE_QUOTING: "A media type parameter that holds a special character is quoted."
        = should("content-type-quoting", Sender, "2.2.3").recalled();
    SOAP_ACTION_AGREES: "In SOAP 1.2, the content type's action parameter equals SOAPJMS_soapAction."
        = must("soap-action-agrees", Client, "2.2.3").id("Protocol-2019").earns(MismatchedSoapAction);
    SOAP_ACTION_REPEATED: "An action in the content type is also sent as SOAPJMS_soapAction."
        = should("soap-action-repeated", Client, "2.2.3").recalled().may_earn(MissingSoapAction);
    PROPERTY_TYPE: "The binding's properties are strings, and SOAPJMS_isFault is a boolean."
        = should("property-type", Sender, "2.2.3").recalled();
    PROPERTY_NAME: "A property has a name that JMS allows, or not every provider can carry it."
        = should("property-name", Sender, "JMS");
    PROPERTY_SPELLING: "A property of the binding is spelt exactly, since any other is the application's own."
        = note("property-spelling", Sender, "2.2.3");
    PRIORITY_RANGE: "JMSPriority is 0 to 9."
        = must("priority-range", Sender, "JMS").untestable();
    IS_FAULT_READABLE: "SOAPJMS_isFault has a type that JMS can read as a boolean."
        = must("is-fault-readable", Sender, "2.2.3");
    IS_FAULT: "SOAPJMS_isFault is true on a fault, and absent or false on any other message."
        = must("is-fault", Sender, "2.2.3").recalled_and_tested();

    // The request URI.
    REQUEST_URI_PRESENT: "A request or one-way message has SOAPJMS_requestURI."
        = must("request-uri-present", Client, "2.2.3").recalled_and_tested().earns(MissingRequestUri);
    REQUEST_URI_SYNTAX: "SOAPJMS_requestURI follows the grammar of the jms: URI."
        = must("request-uri-syntax", Client, "2.2.3").id("Protocol-2025").earns(MalformedRequestUri);
    REQUEST_URI_VARIANT: "SOAPJMS_requestURI has a lookup variant that exists."
        = must("request-uri-variant", Client, "2.2.1").id("Protocol-2071").earns(UnsupportedLookupVariant);
    REQUEST_URI_TARGET_SERVICE: "SOAPJMS_requestURI has no targetService parameter."
        = must("request-uri-target-service", Client, "2.2.3").id("Protocol-2026")
            .recalled_and_tested().earns(TargetServiceNotAllowedInRequestUri);
    REQUEST_URI_ADDRESS: "SOAPJMS_requestURI keeps the variant and destination of the address."
        = must("request-uri-address", Client, "2.2.3").recalled_and_tested();
    REQUEST_URI_LEFTOVERS: "SOAPJMS_requestURI leaves out header, reply and JNDI parameters."
        = should("request-uri-leftovers", Client, "2.2.4").recalled();

    // The body.
    MESSAGE_TYPE: "A message is a BytesMessage or a TextMessage."
        = must("message-type", Sender, "2.4").id("Protocol-2027").earns(UnsupportedJmsMessageFormat);
    BYTES_UNPREFIXED: "A BytesMessage is written with writeBytes, so no length stands before the body."
        = must("bytes-unprefixed", Sender, "2.4");
    CONTENT_ENCODING: "SOAPJMS_contentEncoding names a registered HTTP content coding."
        = must("content-encoding", Sender, "2.2.3").earns(ContentEncodingNotSupported);
    CONTENT_ENCODING_SUPPORTED: "A receiver may lack any coding; sjms has only gzip, and gives no verdict on others."
        = note("content-encoding-supported", Receiver, "2.2.3").may_earn(ContentEncodingNotSupported);
    CONTENT_ENCODING_TEXT: "A TextMessage has no content coding, since it cannot hold the bytes."
        = must("content-encoding-text", Sender, "2.2.3").may_earn(ContentEncodingNotSupported);
    CONTENT_ENCODING_APPLIED: "The body is in the coding that SOAPJMS_contentEncoding names."
        = must("content-encoding-applied", Sender, "2.2.3");
    CONTENT_ENCODING_MULTIPART: "A content coding has no defined meaning for a multipart body."
        = should("content-encoding-multipart", Sender, "2.2.3").may_earn(ContentEncodingNotSupported);
    CHARSET_AGREES: "The content type's charset is the encoding of the XML."
        = must("charset-agrees", Sender, "2.2.3").id("Protocol-2012").earns(ContentTypeMismatch);
    CHARSET_DECLARED: "XML that is not in UTF-8 says so itself, or a receiver may see a mismatch."
        = should("charset-declared", Sender, "2.2.3").recalled().may_earn(ContentTypeMismatch);
    CHARSET_SUPPORTED: "A receiver may lack any charset but UTF-8 and UTF-16; sjms gives no verdict on those it lacks."
        = note("charset-supported", Receiver, "2.4");
    ENVELOPE_WELL_FORMED: "The body is well-formed XML."
        = must("envelope-well-formed", Sender, "2.4").id("Protocol-2027").unprocessable();
    ENVELOPE_VERSION: "The XML is a SOAP 1.1 or SOAP 1.2 Envelope."
        = must("envelope-version", Sender, "2.4").id("Protocol-2027").unprocessable();
    ENVELOPE_STRUCTURE: "The envelope, and any fault in it, has the structure that SOAP lays down."
        = must("envelope-structure", Sender, "2.4").id("Protocol-2027");
    ENVELOPE_PLAIN: "The envelope has no document type declaration and no processing instruction."
        = must("envelope-plain", Sender, "2.4").id("Protocol-2027");
    MULTIPART_FIRST_BOUNDARY: "A multipart body starts with its first boundary."
        = must("multipart-first-boundary", Sender, "2.4").id("Protocol-2029");
    MULTIPART_STRUCTURE: "A multipart body is valid MIME, and holds every part that is referred to."
        = must("multipart-structure", Sender, "2.4");
    MULTIPART_TYPE: "The type parameter of multipart/related is the media type of the root part."
        = should("multipart-type", Sender, "2.2.3").recalled().may_earn(ContentTypeMismatch);
    TEXT_BINARY_PART: "In a TextMessage, a binary part has a transfer encoding such as base64."
        = should("text-binary-part", Sender, "2.4.1").recalled();

    // Responses and faults.
    RESPONSE_CORRELATION: "JMSCorrelationID is the request's JMSCorrelationID or, failing that, its JMSMessageID."
        = must("response-correlation", Service, "2.6.2.3").id("Protocol-2038");
    RESPONSE_DESTINATION: "A response goes to the request's JMSReplyTo."
        = must("response-destination", Service, "2.6.2.3");
    RESPONSE_MESSAGE_TYPE: "Bytes are answered with bytes, and text with text."
        = must("response-message-type", Service, "2.6.2.3").recalled_and_tested();
    RESPONSE_REQUEST_URI: "A response repeats the request's SOAPJMS_requestURI."
        = must("response-request-uri", Service, "2.6.2.3").recalled_and_tested();
    RESPONSE_DELIVERY_MODE: "A response has the request's JMSDeliveryMode."
        = should("response-delivery-mode", Service, "2.6.2.3").recalled();
    RESPONSE_EXPIRATION: "The response to a request that expires, expires too."
        = should("response-expiration", Service, "2.6.2.3").recalled();
    RESPONSE_SOAP_VERSION: "A response that is no fault has the SOAP version of its request."
        = should("response-soap-version", Service, "2.6.2.3").recalled();
    FAULT_REQUIRED: "A request with a defect that has a subcode is answered by a fault with that subcode."
        = must("fault-required", Service, "2.8");
    FAULT_FOUNDED: "A fault with one of the binding's subcodes answers only a request with that defect."
        = must("fault-founded", Service, "2.8");
    FAULT_CODE_SENDER: "In SOAP 1.2, a fault with one of the binding's subcodes has the code Sender."
        = must("fault-code-sender", Service, "2.8");
    FAULT_SUBCODE_PLACE: "In SOAP 1.1, the subcode is the faultcode."
        = should("fault-subcode-place", Service, "2.8");
    FAULT_SUBCODE_KNOWN: "A subcode in the binding's namespace is one of the twelve."
        = should("fault-subcode-known", Service, "2.8").recalled();

    // Exchanges. One message cannot show these, so the harness judges them.
    MESSAGE_SENT: "A client with a valid address and payload sends one message."
        = must("message-sent", Client, "2.5");
    ADDRESS_REFUSED: "A client refuses an address that it cannot honour, and sends nothing."
        = must("address-refused", Client, "2.2.1");
    PAYLOAD_SENT: "The body is the payload that the application gave."
        = must("payload-sent", Sender, "2.4").id("Protocol-2027");
    SERVICE_LISTENS: "A service consumes from the destination that its address names."
        = must("service-listens", Service, "2.2.1").id("Protocol-2004");
    PAYLOAD_DELIVERED: "A conforming message, bytes or text, reaches the application once and unchanged."
        = must("payload-delivered", Receiver, "2.4");
    DEFECT_REFUSED: "A message that cannot be processed is refused, and does not reach the application."
        = must("defect-refused", Receiver, "2.8");
    RESPONSE_SENT: "A request gets one response."
        = must("response-sent", Service, "2.6.2.3");
    RESPONSE_RECORDED: "A request and its response are both recorded, unless the recording began or ended between them."
        = should("response-recorded", Service, "2.6.2.3").untestable();
    ONE_WAY_SILENCE: "A one-way message gets no response, even when it fails."
        = must("one-way-silence", Service, "2.7").recalled_and_tested();
    RESPONSE_UNASKED: "With no JMSReplyTo, a service sends nothing, not even to a destination of its own."
        = should("response-unasked", Service, "2.6.2.3").recalled();
    RESPONSE_MATCHED: "A client takes only the message that is correlated with its request for the response."
        = must("response-matched", Client, "2.6.1");
    SEND_STAMPS: "The send call sets destination, delivery mode, priority and expiration as it was asked."
        = must("send-stamps", Provider, "JMS");
    PROVIDER_FIDELITY: "A message arrives as it was sent."
        = must("provider-fidelity", Provider, "JMS");
    PROVIDER_DELIVERY: "A valid message is accepted, and arrives once."
        = must("provider-delivery", Provider, "JMS");

    // What a pasted dump cannot show.
    DUMP_TYPES: "A dump shows no types, so sjms takes each property to have the right one."
        = note("dump-types", Author, "JMS");
    DUMP_BODY: "sjms gives no verdict on a body that a dump cuts short."
        = note("dump-body", Author, "2.4");

    // The corpus itself.
    CASE_VALID: "A case follows the schemas, and its parts agree with each other."
        = must("case-valid", Author, "SJMSTCL").untestable();
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;

    #[test]
    fn names_are_unique() {
        assert_eq!(ALL.iter().map(|rule| rule.name).collect::<HashSet<_>>().len(), ALL.len());
    }

    #[test]
    fn every_rule_has_a_fix() {
        assert_eq!(Vec::from_iter(ALL.iter().filter(|rule| rule.fix().is_empty())), [] as [&&Rule; 0]);
    }

    #[test]
    fn recalled_text_alone_never_gives_an_error() {
        for rule in ALL {
            assert!(rule.basis != Basis::Recalled || rule.level < Level::Error, "{}", rule.name);
        }
    }

    #[test]
    fn every_subcode_has_a_rule() {
        for &subcode in Subcode::VARIANTS {
            assert!(ALL.iter().any(|rule| rule.subcode == Some(subcode)), "{subcode}");
        }
    }
}
