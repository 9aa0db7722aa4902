//! Faulty providers, each of which `verify` must catch and class rightly.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sjms::corpus::Corpus;
use sjms::jms::{
    Body, Destination, DestinationKind, Error, Message, Provider, SendOptions, Session, Subscription, Value,
};
use sjms::verify::{Fault, Switch, Tally, Verification, Verified};
use sjms::{NullProvider, Party, Suite, async_trait};

use crate::support::Scratch;

/// What arrives in place of the message that is the nth to be delivered.
type Spoil = Arc<dyn Fn(u64, Message) -> Vec<Message> + Send + Sync>;

/// The null provider, with spoilt deliveries and a broker that can be down.
#[derive(Clone)]
struct Faulty {
    inner: Arc<Mutex<NullProvider>>,
    spoil: Spoil,
    deliveries: Arc<AtomicU64>,
    is_down: Arc<AtomicBool>,
    /// Sessions from before a kill are dead for good.
    kills: Arc<AtomicU64>,
    /// After so many deliveries, every send fails.
    life: u64,
}

fn spoiling(spoil: impl Fn(u64, Message) -> Vec<Message> + Send + Sync + 'static) -> Faulty {
    let (inner, deliveries, is_down, kills) = Default::default();
    Faulty { inner, spoil: Arc::new(spoil), deliveries, is_down, kills, life: u64::MAX }
}

fn editing(edit: impl Fn(u64, &mut Message) + Send + Sync + 'static) -> Faulty {
    spoiling(move |nth, mut message| {
        edit(nth, &mut message);
        vec![message]
    })
}

impl Faulty {
    fn switch(&self, forgets: bool) -> Switch {
        let (killed, restored) = (self.clone(), self.clone());
        let kill = move || {
            killed.is_down.store(true, SeqCst);
            killed.kills.fetch_add(1, SeqCst);
            Ok(())
        };
        Switch::new(kill, move || {
            if forgets {
                *restored.inner.lock().unwrap() = NullProvider::default();
            }
            restored.is_down.store(false, SeqCst);
            Ok(())
        })
    }
}

struct Wrapped<T> {
    inner: T,
    provider: Faulty,
    kills: u64,
    extra: Vec<Message>,
}

impl<T> Wrapped<T> {
    fn live(&self) -> Result<(), Error> {
        let is_live = !self.provider.is_down.load(SeqCst) && self.provider.kills.load(SeqCst) == self.kills;
        if is_live { Ok(()) } else { Err(Error::Unavailable("it is down".into())) }
    }
}

#[async_trait]
impl Provider for Faulty {
    fn name(&self) -> String {
        "faulty".into()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        let inner = self.inner.lock().unwrap().clone();
        let session = Wrapped {
            inner: inner.open().await?,
            provider: self.clone(),
            kills: self.kills.load(SeqCst),
            extra: Vec::new(),
        };
        session.live().map(|()| Arc::new(session) as _)
    }
}

#[async_trait]
impl Session for Wrapped<Arc<dyn Session>> {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.inner.create(kind).await
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.inner.create_lasting().await
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        self.live()?;
        if self.provider.deliveries.load(SeqCst) > self.provider.life {
            return Err(Error::Unavailable("the connection is lost".into()));
        }
        if message.properties.get("CC").is_some() {
            return Err(Error::Refused("no CC, please".into()));
        }
        self.inner.send(to, message, options).await
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        let inner = self.inner.subscribe(from).await?;
        Ok(Box::new(Wrapped { inner, provider: self.provider.clone(), kills: self.kills, extra: Vec::new() }))
    }

    async fn close(&self) -> Result<(), Error> {
        self.inner.close().await
    }
}

impl Wrapped<Box<dyn Subscription>> {
    async fn next(&mut self, acknowledge: bool) -> Result<Option<Message>, Error> {
        while self.extra.is_empty() {
            self.live()?;
            let next = if acknowledge { self.inner.receive() } else { self.inner.receive_unacknowledged() };
            let Some(message) = next.await? else { return Ok(None) };
            self.extra = (self.provider.spoil)(self.provider.deliveries.fetch_add(1, SeqCst) + 1, message);
        }
        Ok(self.extra.pop())
    }
}

#[async_trait]
impl Subscription for Wrapped<Box<dyn Subscription>> {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        self.next(true).await
    }

    async fn receive_unacknowledged(&mut self) -> Result<Option<Message>, Error> {
        self.next(false).await
    }
}

fn quick(provider: &Faulty) -> Verification {
    Verification::new(provider.clone()).timeout(Duration::from_millis(200))
}

/// With no fault injected, the nth delivery is of the message numbered n - 1.
fn stream(provider: Faulty, messages: u64) -> Verified {
    quick(&provider).fidelity(false).faults([]).messages(messages).run()
}

fn ids(verified: &Verified) -> Vec<&str> {
    verified.losses().map(|loss| &*loss.id).collect()
}

#[test]
fn one_dropped_in_ten_thousand_is_lost() {
    let verified =
        stream(spoiling(|nth, message| Vec::from_iter((nth % 10_000 != 5_001).then_some(message))), 20_000);
    assert_eq!(verified.summary, Tally { sent: 20_000, ok: 19_998, lost: 2, ..Tally::default() });
    assert_eq!(
        (verified.conforms(), &*verified.losses().next().unwrap().first),
        (Some(false), "message 5000")
    );
}

#[test]
fn one_that_is_not_persistent_may_vanish() {
    let verified = stream(spoiling(|nth, message| Vec::from_iter((nth != 8).then_some(message))), 100);
    assert_eq!(
        (verified.summary, verified.conforms()),
        (Tally { sent: 100, ok: 99, vanished: 1, ..Tally::default() }, Some(true))
    );
}

fn flip(message: &mut Message, offset: usize) {
    if let Body::Bytes(bytes) = &mut message.body
        && offset < bytes.len()
    {
        let mut flipped = bytes.to_vec();
        flipped[offset] ^= 1;
        *bytes = flipped.into();
    }
}

#[test]
fn a_flipped_byte_is_corruption() {
    let verified =
        stream(editing(|nth, message| flip(message, if nth == 50 { 1_000 } else { usize::MAX })), 100);
    assert_eq!(verified.summary, Tally { sent: 100, ok: 99, corrupted: 1, ..Tally::default() });
    assert!(verified.losses().next().unwrap().differences[0].got.contains("at offset 1000"));
}

#[test]
fn a_second_copy_is_a_duplicate_unless_it_is_marked_and_follows_a_fault() {
    let doubling = |marked| {
        spoiling(move |nth, message| {
            let mut copy = message.clone();
            copy.headers.redelivered = Some(marked);
            if nth == 50 { vec![copy, message] } else { vec![message] }
        })
    };
    for marked in [false, true] {
        assert_eq!(
            stream(doubling(marked), 100).summary,
            Tally { sent: 100, ok: 99, duplicated: 1, ..Tally::default() }
        );
    }
    for (marked, duplicated) in [(false, 1), (true, 0)] {
        let provider = doubling(marked);
        let verification =
            quick(&provider).fidelity(false).faults([Fault::Kill]).switch(provider.switch(false));
        assert_eq!(
            verification.timeout(Duration::from_millis(50)).messages(90).run().summary.duplicated,
            duplicated
        );
    }
    assert_eq!(ids(&quick(&doubling(false)).messages(0).run()), ["duplicated"]);
}

#[test]
fn a_message_that_nobody_sent_is_unexpected() {
    let adding = || {
        spoiling(|nth, message| if nth == 50 { vec![message, Message::text("boo")] } else { vec![message] })
    };
    assert_eq!(
        stream(adding(), 100).summary,
        Tally { sent: 100, ok: 100, unexpected: 1, ..Tally::default() }
    );
    assert_eq!(ids(&quick(&adding()).messages(0).run()), ["unexpected"]);
}

#[test]
fn a_redelivery_that_is_not_marked_is_a_duplicate() {
    let provider = editing(|_, message| message.headers.redelivered = Some(false));
    let verified = quick(&provider).fidelity(false).faults([Fault::Consumer]).messages(400).run();
    assert_eq!(
        (verified.summary.duplicated, ids(&verified)),
        (10, vec!["duplicated-acknowledge-with-no-fault"])
    );
}

#[test]
fn a_queue_that_is_gone_after_a_restart_has_lost_what_was_in_it() {
    let killed = |forgets| {
        let provider = editing(|_, _| ());
        quick(&provider)
            .timeout(Duration::from_millis(50))
            .fidelity(false)
            .faults([Fault::Kill])
            .messages(720)
            .switch(provider.switch(forgets))
            .run()
    };
    let sound = killed(false);
    assert_eq!((sound.conforms(), sound.summary.lost), (Some(true), 0));
    assert!(sound.summary.unconfirmed > 0, "no send met the dead broker");

    let forgetful = killed(true);
    let stored = forgetful.losses().find(|loss| loss.id == "lost-kill-at-store").expect("a loss");
    assert_eq!((forgetful.conforms(), stored.count), (Some(false), 70));
    assert!(forgetful.delivery.unwrap().notes[0].contains("without its queue"));
}

#[test]
fn what_cannot_be_finished_gives_no_verdict() {
    let silent = stream(spoiling(|nth, message| Vec::from_iter((nth <= 50).then_some(message))), 100);
    assert_eq!(
        (silent.summary, silent.conforms()),
        (Tally { sent: 100, ok: 50, unaccounted: 50, ..Tally::default() }, None)
    );

    let provider = editing(|_, _| ());
    let with =
        |switch| quick(&provider).fidelity(false).faults([Fault::Kill]).messages(100).switch(switch).run();
    let killer = provider.clone();
    let kill_for_good = move || {
        killer.is_down.store(true, SeqCst);
        Ok(())
    };
    for (switch, cause) in [
        (Switch::new(|| Ok(()), || Ok(())), "did not stop the broker"),
        (
            Switch::new(|| Err("no such container".into()), || Ok(())),
            "the kill command failed: no such container",
        ),
        (Switch::new(kill_for_good, || Ok(())), "did not come back"),
    ] {
        let verified = with(switch);
        assert_eq!((verified.conforms(), verified.summary.lost), (None, 0));
        assert!(verified.delivery.unwrap().no_verdict.unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn each_difference_is_reduced_and_saved_as_a_case_that_shows_it() {
    let provider = spoiling(|_, mut message| {
        flip(&mut message, 70_000);
        let shorts = message.properties.iter().filter_map(|(name, value)| {
            Some((
                name.to_owned(),
                value.read_as(sjms::jms::ValueType::Int).ok().filter(|_| matches!(value, Value::Short(_)))?,
            ))
        });
        Vec::from_iter(shorts)
            .into_iter()
            .for_each(|(name, wider)| _ = message.properties.insert(name, wider));
        Vec::from_iter(Some(message).filter(|message| message.properties.get("größe").is_none()))
    });
    let (scratch, mut verified) = (Scratch::new(), quick(&provider).messages(0).run());
    assert_eq!(
        ids(&verified),
        ["short-property-retyped", "lost-on-a-queue", "lost-on-a-topic", "bytes-body-changed"]
    );
    assert_eq!((verified.summary.lost, verified.summary.refused), (2, 2));
    let part = verified.fidelity.as_ref().unwrap();
    assert_eq!(
        (&*part.refusals[0].reason, part.no_verdict.as_ref()),
        ("the broker refused: no CC, please", None)
    );
    let size: usize = part.losses[3].differences[0].got.split(' ').next().unwrap().parse().unwrap();
    assert!((70_001..72_000).contains(&size), "{size}");

    for _ in 0..2 {
        verified.save_cases(&scratch.path("saved")).unwrap();
    }
    let suite = || Suite::new().corpus(Corpus::open(&[scratch.path("saved")]).unwrap());
    assert_eq!(suite().run().summary.passed, 4);
    let run = suite().provider(provider).timeout(Duration::from_secs(2)).run();
    assert!(run.cases.iter().all(|case| case.blame == Some(Party::Provider)), "{run:#?}");
}

#[test]
fn a_changed_id_is_a_change_and_no_loss() {
    let provider =
        editing(|_, message| message.headers.message_id.iter_mut().for_each(|id| id.make_ascii_uppercase()));
    assert_eq!(ids(&quick(&provider).messages(0).run()), ["JMSMessageID-changed"]);
}

#[test]
fn a_provider_that_stops_taking_messages_has_not_refused_them() {
    let verified = quick(&Faulty { life: 5, ..editing(|_, _| ()) }).messages(0).run();
    assert_eq!((verified.conforms(), verified.summary.refused), (None, 0));
}

#[test]
fn a_loss_that_follows_from_the_send_options_is_a_loss() {
    let provider = spoiling(|_, message| {
        Vec::from_iter(Some(message).filter(|it| it.headers.time_to_live() != Some(1 << 31)))
    });
    assert_eq!(ids(&quick(&provider).messages(0).run()), ["lost-on-a-queue", "lost-on-a-topic"]);
}

#[test]
fn a_changed_number_is_held_against_the_right_message() {
    let provider = editing(|nth, message| {
        message
            .headers
            .correlation_id
            .iter_mut()
            .filter(|_| nth == 50)
            .for_each(|id| id.replace_range(id.len() - 1.., "8"));
    });
    let verified = stream(provider, 100);
    assert_eq!((verified.summary.lost, &*verified.losses().next().unwrap().first), (0, "message 49"));
}

#[test]
fn a_copy_under_another_id_is_a_duplicate() {
    let provider = spoiling(|nth, message| {
        let mut copy = message.clone();
        copy.headers.message_id = Some("ID:other".into());
        if nth == 50 { vec![copy, message] } else { vec![message] }
    });
    assert_eq!(ids(&quick(&provider).messages(0).run()), ["duplicated"]);
}

#[test]
fn endless_copies_end_the_test() {
    let verified = stream(spoiling(|nth, message| vec![message; if nth == 29 { 5_000 } else { 1 }]), 30);
    assert_eq!(verified.conforms(), Some(false));
    assert!(verified.delivery.unwrap().no_verdict.unwrap().contains("none of them is new"));
}
