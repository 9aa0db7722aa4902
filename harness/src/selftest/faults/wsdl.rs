//! What a party can get wrong in a WSDL.

use party::WsdlInput;
use sjmsmdl::binding::NAMESPACE;
use sjmsmdl::roxmltree::Node;
use sjmsmdl::rules::*;
use sjmsmdl::{Rule, Settings};

use super::catalogue::Planter;
use crate::Party::{self, Client, Service};
use crate::selftest::twist::{Twist, calling, serving};
use crate::selftest::wsdl_edits::{WsdlEdits, is_in, is_padded, is_setting, reading, refusing};

const PORT: [&str; 2] = ["port", "endpoint"];

pub fn plant(bed: &mut Planter<'_>) {
    for rule in [
        &WSDL_DOCUMENT,
        &WSDL_REFERENCE,
        &WSDL_TRANSPORT,
        &WSDL_ADDRESS,
        &WSDL_SETTING_VALUE,
        &URI_PARAMETER_VALUE,
    ] {
        if bed.party == Client || *rule != URI_PARAMETER_VALUE {
            bed.plant(&format!("takes-a-wsdl-that-breaks-{}", rule.name), rule, overlooking(bed.party, rule));
        }
    }
    if bed.party == Service {
        return service(bed);
    }
    ranks(bed);
    choices(bed);
    elements(bed);
    refusals(bed);
}

/// A party that goes on with an address of its own.
fn overlooking(party: Party, rule: &'static Rule) -> Twist {
    let guess = move |wsdl: &mut Option<WsdlInput>, address: &mut String, guess: &str| {
        if wsdl.take_if(|wsdl| wsdl.findings().iter().any(|finding| finding.rule == rule)).is_some() {
            *address = guess.into();
        }
    };
    match party {
        Client => calling(move |call| guess(&mut call.wsdl, &mut call.address, "jms:queue:guess")),
        _ => serving(move |endpoint| guess(&mut endpoint.wsdl, &mut endpoint.address, "jms:jndi:orders")),
    }
}

fn blind_to(test: impl Fn(Node<'_, '_>) -> bool + Send + Sync + 'static) -> Twist {
    reading(Client, move |wsdl| wsdl.remove(|node| is_setting(node) && test(node)))
}

fn replacing(old: &'static str, new: &'static str) -> Twist {
    reading(Client, move |wsdl| wsdl.replace(old, new))
}

fn document_has(node: Node<'_, '_>, test: impl Fn(Node<'_, '_>) -> bool) -> bool {
    node.document().descendants().any(|other| is_setting(other) && test(other))
}

fn ranks(bed: &mut Planter<'_>) {
    for (level, tags) in [("binding", &["binding"][..]), ("service", &["service"]), ("port", &PORT)] {
        bed.plant(
            &format!("ignores-settings-in-the-wsdl-{level}"),
            &PRIORITY_HEADER,
            blind_to(|node| is_in(node, tags)),
        );
    }
    bed.plant(
        "takes-all-settings-from-one-wsdl-level",
        &PRIORITY_HEADER,
        blind_to(|node| !is_in(node, &PORT) && document_has(node, |other| is_in(other, &PORT))),
    );
    bed.plant(
        "ranks-the-wsdl-binding-first",
        &PRIORITY_HEADER,
        blind_to(|node| {
            !is_in(node, &["binding"])
                && document_has(node, |other| {
                    is_in(other, &["binding"]) && other.tag_name() == node.tag_name()
                })
        }),
    );
    bed.plant(
        "ranks-wsdl-elements-above-the-address",
        &PRIORITY_HEADER,
        reading(Client, |wsdl| {
            if wsdl.holds("priority>") {
                wsdl.replace("priority=", "unused=");
            }
        }),
    );
    let wsdl_wins = || calling(|call| call.wsdl.iter().for_each(|_| call.settings = Settings::default()));
    bed.plant("ranks-the-wsdl-above-the-environment", &PRIORITY_HEADER, wsdl_wins());
    bed.plant("always-takes-the-action-from-the-wsdl", &SOAP_ACTION_VALUE, wsdl_wins());
    bed.plant(
        "ranks-a-wsdl-reply-topic-above-a-reply-queue",
        &REPLY_TO_NAME,
        blind_to(|node| {
            node.has_tag_name("replyToName")
                && document_has(node, |other| other.has_tag_name("topicReplyToName"))
        }),
    );
}

fn choices(bed: &mut Planter<'_>) {
    let first = |tags: &'static [&str], parent, choice: fn(&mut WsdlInput) -> &mut String| {
        reading(Client, move |wsdl| {
            wsdl.first(tags, parent).into_iter().for_each(|name| choice(wsdl).clone_from(&name))
        })
    };
    bed.plant("takes-the-first-wsdl-port", &DESTINATION, first(&PORT, "service", |wsdl| &mut wsdl.port));
    bed.plant(
        "takes-the-first-wsdl-service",
        &DESTINATION,
        first(&["service"], "definitions", |wsdl| &mut wsdl.service),
    );
    bed.plant(
        "takes-the-first-wsdl-operation",
        &SOAP_ACTION_VALUE,
        first(&["operation"], "portType", |wsdl| &mut wsdl.operation),
    );
    bed.plant(
        "takes-the-first-wsdl-2-operation",
        &SOAP_ACTION_VALUE,
        first(&["operation"], "interface", |wsdl| &mut wsdl.operation),
    );
    bed.plant(
        "takes-the-first-wsdl-binding",
        &PRIORITY_HEADER,
        reading(Client, |wsdl| {
            if let Some(name) = wsdl.first(&["binding"], "definitions") {
                wsdl.replace(r#"binding="tns:Binding""#, &format!(r#"binding="tns:{name}""#));
            }
        }),
    );
}

fn elements(bed: &mut Planter<'_>) {
    for (name, rule) in [
        ("replyToName", &REPLY_TO_NAME),
        ("topicReplyToName", &TOPIC_REPLY_TO_NAME),
        ("jndiURL", &JNDI_ENVIRONMENT),
        ("jndiContextParameter", &JNDI_ENVIRONMENT),
    ] {
        bed.plant(
            &format!("ignores-the-wsdl-element-{name}"),
            rule,
            blind_to(move |node| node.has_tag_name(name)),
        );
    }
    bed.plant(
        "reads-one-wsdl-context-parameter",
        &JNDI_ENVIRONMENT,
        blind_to(|node| {
            let is_parameter = |node: Node<'_, '_>| node.has_tag_name("jndiContextParameter");
            is_parameter(node) && document_has(node, |other| is_parameter(other) && other < node)
        }),
    );
    bed.plant("ignores-the-wsdl-action", &SOAP_ACTION_PRESENT, replacing("ction=", "ctionUnused="));
    bed.plant(
        "knows-one-prefix-in-a-wsdl",
        &PRIORITY_HEADER,
        blind_to(|node| node.lookup_prefix(NAMESPACE) != Some("soapjms")),
    );
    bed.plant("ignores-namespaces-in-a-wsdl", &PRIORITY_HEADER, replacing("urn:example:vendor", NAMESPACE));
    bed.plant("ignores-letter-case-in-a-wsdl", &PRIORITY_HEADER, replacing(":Priority", ":priority"));
    bed.plant(
        "reads-comments-in-a-wsdl",
        &PRIORITY_HEADER,
        reading(Client, |wsdl| ["<!--", "-->"].into_iter().for_each(|mark| wsdl.replace(mark, ""))),
    );
    bed.plant(
        "stops-at-the-wsdl-address",
        &PRIORITY_HEADER,
        blind_to(|node| node.prev_siblings().any(|earlier| earlier.has_tag_name("address"))),
    );
    bed.plant("takes-a-padded-wsdl-value-for-none", &DELIVERY_MODE_HEADER, blind_to(is_padded));
}

fn refusals(bed: &mut Planter<'_>) {
    bed.plant(
        "refuses-a-wsdl-with-a-padded-value",
        &MESSAGE_SENT,
        refusing(Client, |wsdl| wsdl.has(is_padded)),
    );
    for (kind, sign) in [
        ("an-http-port", "/soap/http\""),
        ("an-empty-action", r#"soapAction="""#),
        ("a-plus-sign", ">+"),
        ("a-required-extension", ":required="),
        ("a-byte-order-mark", "\u{feff}"),
        ("utf16", "\0"),
        ("latin1", "ISO-8859-1"),
        ("an-import", "<import "),
        ("an-include", "<include "),
        ("an-import-in-a-folder", r#"location="parts/"#),
        ("an-import-cycle", r#"location="service.wsdl""#),
        ("an-extended-interface", " extends="),
        ("a-binding-without-interface", r#"name="Binding" type="http"#),
    ] {
        bed.plant(
            &format!("refuses-a-wsdl-with-{kind}"),
            &MESSAGE_SENT,
            refusing(Client, move |wsdl| wsdl.holds(sign)),
        );
    }
}

fn service(bed: &mut Planter<'_>) {
    for (kind, sign) in [("an-output", "<output"), ("soap12", "/wsdl/soap12/"), ("an-import", "<import ")] {
        bed.plant(
            &format!("refuses-a-wsdl-with-{kind}"),
            &SERVICE_LISTENS,
            refusing(Service, move |wsdl| wsdl.holds(sign)),
        );
    }
    bed.plant(
        "needs-an-output-in-its-wsdl",
        &SERVICE_LISTENS,
        refusing(Service, |wsdl| !wsdl.holds("<output")),
    );
    bed.plant(
        "serves-only-the-first-wsdl-port",
        &SERVICE_LISTENS,
        refusing(Service, |wsdl| wsdl.first(&PORT, "service").is_some_and(|first| first != wsdl.port)),
    );
}
