//! Plays the corpus against a deployed service, of which only the responses can be seen.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use jms::{Destination, DestinationKind, Error, Message, Session};
use party::{Call, Feature};
use reference::{Prepared, ReferenceClient};
use sjmsmdl::{Content, Context, Role, rules};
use tokio::time::timeout;

use super::fitting::Fitter;
use super::plan::{Plan, messages, plan};
use super::replies::{Replies, unique_id};
use super::site::closing;
use super::{Exchange, LiveError, Site};
use crate::corpus::{Case, Corpus};
use crate::judge::Judge;
use crate::{CaseResult, Verdict};

/// How long a second response gets, after a later request has been answered.
const MOMENT: Duration = Duration::from_millis(5);

/// The cases, fitted to one deployed service. Nothing is sent until a [`Suite`](crate::Suite) runs it.
pub struct Probe {
    pub(crate) site: Site,
    /// Where the messages will go.
    pub to: Destination,
    /// The plain request, with passwords masked.
    pub request: Message,
    call: Call,
    plain: Prepared,
    features: BTreeSet<Feature>,
    plan: Plan,
    /// Whether the plain request came back under its message ID, once it has been answered. If not, as when a broker
    /// converts between protocols, only the cases that are about correlation are left to show it.
    is_message_id_kept: OnceLock<bool>,
    exchanges: Mutex<Vec<(String, Exchange)>>,
}

impl Site {
    /// Fits the cases to the service that this call goes to, and which has these optional features. It may connect to
    /// look a JNDI name up.
    pub fn probe(&self, call: Call, corpus: &Corpus, features: &[Feature]) -> Result<Probe, LiveError> {
        if call.one_way {
            return Err(LiveError::usage(
                "a one-way operation shows nothing from outside; probe one that has a response",
            ));
        }
        let plain = ReferenceClient { parser: self.parser }.prepare(&call)?;
        let to = self.with_session(async |session| self.locate(session, &plain.to).await)?;
        let content = Content::of(&call.payload, &self.parser.limits).map_err(LiveError::Usage)?;
        let envelope = content.envelope.as_ref().ok_or(LiveError::usage("the request has no envelope"))?;
        let features =
            BTreeSet::from_iter(features.iter().copied().chain(crate::corpus::for_address(&call.address)));
        let fitter =
            Fitter { parser: self.parser, to: &to, plain: &plain.message, envelope, features: &features };

        let plan = plan(corpus, &fitter);
        let Exchange { request, .. } = Exchange::check(
            &self.parser,
            Role::OneWay,
            call.version,
            (&plain.message, &Context::default()),
            None,
        )
        .map_err(LiveError::usage)?;
        Ok(Probe {
            site: self.clone(),
            to,
            request,
            call,
            plain,
            features,
            plan,
            is_message_id_kept: OnceLock::new(),
            exchanges: Mutex::default(),
        })
    }
}

impl Probe {
    /// The cases that will be played.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.plan.values().flatten()
    }

    /// How many messages will be sent: those of the cases, and the plain request before and after each.
    pub fn messages(&self) -> usize {
        self.cases().map(|case| messages(case).count() + 1).sum::<usize>()
            + usize::from(self.cases().next().is_some())
    }

    /// The exchanges that were judged so far, by the id of their case.
    pub fn exchanges(&self) -> Vec<(String, Exchange)> {
        self.exchanges.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn name(&self) -> String {
        format!("at {}", sjmsmdl::mask(&self.to.to_string()))
    }

    /// `None` for a case that is left out. Once the service or the broker fails, `stop` says why, and no more is sent.
    pub(crate) async fn run_case(&self, id: &str, stop: &OnceLock<String>) -> Option<CaseResult> {
        let case = match self.plan.get(id)? {
            Ok(case) => case,
            Err(unjudged) => return Some(unjudged.clone()),
        };
        let played = match stop.get() {
            Some(cause) => Err(LiveError::usage(cause)),
            None => match self.site.provider.open().await {
                Ok(session) => closing(self.play(&*session, case).await, &*session).await,
                Err(error) => Err(error.into()),
            },
        };
        let result = match played {
            Ok(result) => result,
            Err(LiveError::Provider(error @ Error::CannotCarry(_))) => {
                CaseResult::unjudged(id, Verdict::Skipped, error)
            }
            Err(LiveError::Provider(error @ Error::Refused(_))) => {
                CaseResult::unjudged(id, Verdict::Errored, error)
            }
            Err(error) => CaseResult::unjudged(
                id,
                Verdict::Errored,
                stop.get_or_init(|| sjmsmdl::mask_text(&error.to_string())),
            ),
        };
        Some(result.about(case))
    }

    async fn play(&self, session: &dyn Session, case: &Case) -> Result<CaseResult, LiveError> {
        if self.is_message_id_kept.get().is_none() {
            let findings = self.plain_request(session, "your request as it is").await?.response_findings;
            _ = self
                .is_message_id_kept
                .set(findings.iter().all(|found| *found.rule != rules::RESPONSE_CORRELATION));
        }
        let needs_an_id = self.is_message_id_kept.get() == Some(&false)
            && !case.rules.contains(&&rules::RESPONSE_CORRELATION);
        let mut last = None;
        for message in messages(case) {
            let kind = message.headers.reply_to.as_ref().map(|to| to.kind);
            let replies = Replies::private(session, kind.unwrap_or(DestinationKind::TemporaryQueue)).await?;
            let mut given = message.clone();
            given.headers.reply_to = kind.map(|_| replies.at.clone());
            given.headers.correlation_id = given.headers.correlation_id.or(needs_an_id.then(unique_id));
            last = Some((session.send(&self.to, given, message.headers.send_options()).await?, replies));
        }
        let (request, mut replies) = last.ok_or(LiveError::usage("the case has no message"))?;
        let mut responses =
            Vec::from_iter(timeout(self.site.timeout, replies.next(&request)).await.ok().transpose()?);
        // Only now is it known that silence, or a fault, was the doing of the case.
        self.plain_request(session, &format!("after the case {}, your request as it is", case.id)).await?;
        responses.extend(timeout(MOMENT, replies.next(&request)).await.ok().transpose()?);

        let check = |response| {
            Exchange::check(
                &self.site.parser,
                Role::Request,
                self.call.version,
                (&request, &Context::default()),
                response,
            )
            .map_err(LiveError::usage)
        };
        let exchange = check(responses.first())?;
        let second = responses.get(1).map(|second| check(Some(second))).transpose()?;
        let masked = Vec::from_iter(
            exchange.response.clone().into_iter().chain(second.and_then(|second| second.response)),
        );
        let judge = Judge {
            parser: self.site.parser,
            client_features: BTreeSet::new(),
            service_features: self.features.clone(),
        };
        let result = judge.judge_from_outside(case, &exchange.request, &masked);
        self.exchanges.lock().unwrap_or_else(PoisonError::into_inner).push((case.id.clone(), exchange));
        Ok(result)
    }

    /// Fails unless the service answers it, and with no fault.
    async fn plain_request(&self, session: &dyn Session, what: &str) -> Result<Exchange, LiveError> {
        let exchange =
            self.site.call_in(session, &self.call, &self.plain, true, std::future::pending()).await?;
        let nothing = Context::default();
        let is_fault = |response| {
            self.site.parser.parse(Role::Response, response, &nothing).is_ok_and(|it| it.fault().is_some())
        };
        let trouble = match exchange.silence {
            Some(silence) => format!("got no response ({silence})"),
            None if exchange.response.as_ref().is_some_and(is_fault) => {
                "earned a fault, which `sjms call` shows; a probe needs one that succeeds however often it is sent".into()
            }
            None => return Ok(exchange),
        };
        Err(LiveError::Usage(format!("{what} {trouble}")))
    }
}
