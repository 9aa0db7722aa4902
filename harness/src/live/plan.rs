//! Which cases a probe plays, and why it does not play the others.

use std::collections::BTreeMap;

use jms::{Destination, Headers, Message};

use super::fitting::{Fitter, is_about_the_service};
use crate::corpus::{Case, Corpus, Requester};
use crate::{CaseResult, Party, Verdict};

/// By id. A case that says nothing about a service is not here.
pub type Plan = BTreeMap<String, Result<Case, CaseResult>>;

pub fn plan(corpus: &Corpus, fitter: &Fitter<'_>) -> Plan {
    let (mut plan, mut cases) = (BTreeMap::new(), Vec::new());
    for directory in corpus.cases() {
        match directory.load(&fitter.parser.limits) {
            Ok(case) => cases.extend(Some(case).filter(is_about_the_service)),
            Err(error) => {
                _ = plan.insert(
                    directory.id().into(),
                    Err(CaseResult::unjudged(directory.id(), Verdict::Errored, error)),
                )
            }
        }
    }
    // Of cases that come to the same messages, the one that is nearest to them as it stands is kept.
    cases.sort_by_key(|case| (case.version() != Some(fitter.envelope.version), case.involves(Party::Client)));
    let mut kept = Vec::new();
    for case in cases {
        let skipped = CaseResult::unjudged(&case.id, Verdict::Skipped, "").about(&case);
        let fitted = fitter.fit(case).and_then(|case| {
            let sent = Vec::from_iter(messages(&case).map(as_given));
            if kept.contains(&sent) {
                return Err("from outside it is the same as another case".into());
            }
            kept.push(sent);
            Ok(case)
        });
        plan.insert(
            skipped.id.clone(),
            fitted.map_err(|reason| CaseResult { reason: Some(reason), ..skipped }),
        );
    }
    plan
}

/// Those of a fitted case, in order. The last one is judged.
pub fn messages(case: &Case) -> impl Iterator<Item = &Message> {
    let injected = match &case.requester {
        Requester::Injected { message, before, .. } => Some(before.iter().chain([&**message])),
        Requester::Client { .. } => None,
    };
    injected.into_iter().flatten()
}

/// With no stamp that differs from one send to the next.
fn as_given(message: &Message) -> Message {
    let options = message.headers.send_options();
    let headers = Headers {
        delivery_mode: Some(options.delivery_mode),
        priority: Some(options.priority),
        expiration: Some(options.time_to_live),
        reply_to: message.headers.reply_to.as_ref().map(|to| Destination::new(to.kind, "reply")),
        correlation_id: message.headers.correlation_id.clone(),
        jms_type: message.headers.jms_type.clone(),
        ..Headers::default()
    };
    Message { headers, ..message.clone() }
}
