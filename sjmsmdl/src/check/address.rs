//! Rules on an address whose syntax is sound.

use std::collections::BTreeMap;

use jms::SendOptions;

use crate::JmsUri;
use crate::binding::setting;
use crate::context::{SEND_SETTINGS, apply_send_setting};
use crate::rules::{self, Findings};
use crate::secret::{holds_secret, mask_setting, may_be_secret};
use crate::spelling::near_miss;

pub fn address(uri: &JmsUri, findings: &mut Findings) {
    if uri.target().is_none() {
        let variant = uri.variant();
        let whose = match (&*variant, near_miss(&variant, ["jndi", "queue", "topic"])) {
            ("jndi-topic", _) => "is a variant of CXF's own".into(),
            (_, Some(meant)) => format!("is not a standard variant; did you mean {meant:?}?"),
            _ => "is not a standard variant".into(),
        };
        findings.add(&rules::URI_VARIANT, format!("{variant:?} {whose}"));
    }
    if let Some((_, after)) = uri.raw_destination().split_once('&') {
        let message = match after.contains('=') {
            true => "\"&\" stands where \"?\" was meant, so what follows is part of the destination's name",
            false => "\"&\" in the destination must be written %26",
        };
        findings.add(&rules::URI_ENCODING, message);
    }
    if holds_secret(uri.as_str()) {
        findings
            .add(&rules::URI_SECRET, format!("{uri} holds a secret, which travels with every copy of it"));
    }
    encoding(uri, findings);
    parameters(uri, findings);
}

/// Whether some implementation is known, or can be expected, to have this variant.
pub fn is_vendor_variant(variant: &str) -> bool {
    variant == "jndi-topic" || variant.starts_with("vnd.")
}

fn encoding(uri: &JmsUri, findings: &mut Findings) {
    for (raw, (name, _)) in uri.raw_parameters().zip(uri.parameters()) {
        let is_barred = |c: char| !c.is_ascii_alphanumeric() && !"-._~%/:=?".contains(c);
        if let Some(barred) = raw.chars().find(|&c| is_barred(c)).filter(|_| !may_be_secret(&name)) {
            let message =
                format!("{barred:?} in the parameter {name:?} should be written %{:02X}", u32::from(barred));
            findings.add(&rules::URI_ENCODING, message);
        }
    }
}

fn parameters(uri: &JmsUri, findings: &mut Findings) {
    let mut given = BTreeMap::new();
    for (name, value) in uri.parameters() {
        given.entry(name).or_insert_with(Vec::new).push(value);
    }
    for (name, values) in &given {
        let value = &values[values.len() - 1];
        if values.len() > 1 {
            let message =
                format!("{name:?} is given {} times; {:?} counts", values.len(), mask_setting(name, value));
            findings.add(&rules::URI_REPEATED_PARAMETER, message);
        }
        if SEND_SETTINGS.contains(&&**name)
            && let Err(cause) = apply_send_setting(&mut SendOptions::default(), name, value)
        {
            findings.add(&rules::URI_PARAMETER_VALUE, cause);
        }
        if let Some(meant) = meant_parameter(name) {
            let message =
                format!("{name:?} is not a standard parameter and is ignored; did you mean {meant:?}?");
            findings.add(&rules::URI_PARAMETER_SPELLING, message);
        }
    }
    if given.contains_key(setting::TOPIC_REPLY_TO_NAME) {
        if given.contains_key(setting::REPLY_TO_NAME) {
            findings.add(&rules::URI_ONE_REPLY_NAME, "both replyToName and topicReplyToName are given");
        } else if uri.variant() == "jndi" {
            findings.add(&rules::URI_TOPIC_REPLY_UNUSED, "topicReplyToName is ignored; use replyToName");
        }
    }
}

fn meant_parameter(name: &str) -> Option<&'static str> {
    if setting::is_standard(name) {
        return None;
    }
    near_miss(name, setting::IN_URI).or_else(|| {
        // People also guess these names, and end too far off for a slip of the finger.
        let lower = name.to_ascii_lowercase();
        let is_reply = lower.starts_with("replyto")
            || lower.starts_with("replyqueue")
            || lower.starts_with("replytopic");
        match &*lower {
            _ if is_reply && lower.contains("topic") && lower.ends_with("name") => {
                Some(setting::TOPIC_REPLY_TO_NAME)
            }
            "replyto" | "replyqueue" | "replytoqueue" => Some(setting::REPLY_TO_NAME),
            _ if is_reply && lower.ends_with("name") => Some(setting::REPLY_TO_NAME),
            "ttl" => Some(setting::TIME_TO_LIVE),
            _ => None,
        }
    })
}
