//! Carries one message at a time through a provider, and says what became of it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use jms::{
    Destination, DestinationKind, Error, Headers, Message, Provider, SendOptions, Session, Subscription,
};
use sjmsmdl::Difference;
use tokio::time::timeout;

use super::samples::Sample;

/// The text of a message that follows one which is slow to come, to show that the way is open.
const MARKER: &str = "sjms marker";

/// How many messages may come ahead of the one that is awaited.
const MOST_OTHERS: usize = 100;

/// What became of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// With each change, if there was any.
    Arrived(Vec<Difference>),
    Lost,
    /// It was taken, and the consumer then failed, for this reason.
    Unreadable(String),
    Refused(String),
}

pub struct Courier<'a> {
    provider: &'a dyn Provider,
    patience: Duration,
    route: Option<Route>,
    /// The name of each message that arrived, by its ID.
    arrived: HashMap<Option<String>, String>,
    /// The last one that arrived on each kind of destination, by which to know a copy that has another ID.
    latest: HashMap<DestinationKind, (String, Message)>,
    /// The IDs of those that were given up.
    overdue: HashSet<Option<String>>,
    /// Whether one of those came after all, so that none is known to be lost.
    pub was_hasty: bool,
    /// The name of each message that came again, though it was acknowledged.
    pub duplicates: Vec<String>,
    /// How many messages came that were never sent.
    pub strays: u64,
}

/// A session, with a destination of each kind that was needed so far.
struct Route {
    session: Arc<dyn Session>,
    destinations: HashMap<DestinationKind, Destination>,
    subscriptions: HashMap<DestinationKind, Box<dyn Subscription>>,
}

impl Route {
    async fn destination(&mut self, kind: DestinationKind) -> Result<Destination, Error> {
        if !self.destinations.contains_key(&kind) {
            // A queue that is written to disk, as those in real use are.
            let created = if kind == DestinationKind::Queue {
                self.session.create_lasting().await
            } else {
                self.session.create(kind).await
            };
            self.destinations.insert(kind, created?);
        }
        Ok(self.destinations[&kind].clone())
    }

    async fn listen(&mut self, kind: DestinationKind) -> Result<Destination, Error> {
        let destination = self.destination(kind).await?;
        if !self.subscriptions.contains_key(&kind) {
            self.subscriptions.insert(kind, self.session.subscribe(&destination).await?);
        }
        Ok(destination)
    }
}

impl<'a> Courier<'a> {
    pub fn new(provider: &'a dyn Provider, patience: Duration) -> Self {
        let (route, arrived, latest, overdue, was_hasty, duplicates, strays) = Default::default();
        Self { provider, patience, route, arrived, latest, overdue, was_hasty, duplicates, strays }
    }

    /// An error means that the provider cannot be tested any further.
    pub async fn carry(&mut self, sample: &Sample) -> Result<Fate, Error> {
        // Only on a new connection, and a second time, is a failure known to be the message's doing.
        let fate = match self.attempt(sample).await? {
            (fate, true) => return Ok(fate),
            (_, false) => self.attempt(sample).await?.0,
        };
        // And only if the provider still carries another.
        if let Fate::Refused(cause) | Fate::Unreadable(cause) = &fate
            && !matches!(self.attempt(&Sample::plain(sample.to)).await?.0, Fate::Arrived(_))
        {
            return Err(Error::Unavailable(format!("not even a plain message gets through: {cause}")));
        }
        Ok(fate)
    }

    /// Also says whether the route is still good.
    async fn attempt(&mut self, sample: &Sample) -> Result<(Fate, bool), Error> {
        let mut route = match self.route.take() {
            Some(route) => route,
            None => Route {
                session: self.provider.connect(None).await?,
                destinations: HashMap::new(),
                subscriptions: HashMap::new(),
            },
        };
        let result = self.over(&mut route, sample).await;
        self.route = Some(route);
        if !matches!(result, Ok((_, true))) {
            self.close().await;
        }
        result
    }

    async fn over(&mut self, route: &mut Route, sample: &Sample) -> Result<(Fate, bool), Error> {
        let mut given = sample.message.clone();
        if let Some(reply_to) = &mut given.headers.reply_to {
            *reply_to = route.destination(reply_to.kind).await?;
        }
        let to = route.listen(sample.to).await?;
        let stamped = match route.session.send(&to, given.clone(), sample.options).await {
            Ok(stamped) => stamped,
            Err(error) => {
                let was_never_sent = matches!(error, Error::CannotCarry(_) | Error::Invalid(_));
                return Ok((Fate::Refused(error.to_string()), was_never_sent));
            }
        };
        let received = self.receive(route, &to, &stamped, sample.options).await;
        match &received {
            Ok(Some(received)) => {
                self.arrived.insert(received.headers.message_id.clone(), sample.name.clone());
                self.latest.insert(sample.to, (sample.name.clone(), received.clone()));
            }
            _ => _ = self.overdue.insert(stamped.headers.message_id.clone()),
        }
        Ok(match received {
            Ok(Some(received)) => {
                (Fate::Arrived(changes(given, &to, sample.options, stamped.headers, &received)), true)
            }
            // JMS lets one that is not persistent vanish, but not every time.
            Ok(None) => (Fate::Lost, sample.options.delivery_mode == jms::DeliveryMode::Persistent),
            Err(error) => (Fate::Unreadable(error.to_string()), false),
        })
    }

    /// `None` if it does not come in time, though a message that is sent after it does.
    async fn receive(
        &mut self,
        route: &mut Route,
        from: &Destination,
        sent: &Message,
        options: SendOptions,
    ) -> Result<Option<Message>, Error> {
        let subscription = route.subscriptions.get_mut(&from.kind).ok_or(Error::Closed)?;
        // A large message gets a second more for each megabyte.
        let patience =
            self.patience + Duration::from_micros(sent.body.data().map_or(0, |data| data.len() as u64));
        // After a few losses, none of which turned up, it is known that this provider does not just dawdle.
        let grace = if self.overdue.len() < 3 { patience } else { patience / 10 };
        let (mut markers, mut others, mut is_flowing, mut strangers) = (0, 0, false, Vec::<Message>::new());
        let received = loop {
            let wait = match (is_flowing, markers, strangers.is_empty()) {
                (true, _, true) => grace,
                (true, _, false) | (false, 0, false) => Duration::ZERO,
                (false, 0, true) => patience / 10,
                (false, ..) => patience,
            };
            let received = match timeout(wait, subscription.receive()).await {
                Ok(received) => received?.ok_or_else(|| Error::ended(from))?,
                // A stranger that came in its place is the message, under another ID.
                Err(_) if is_flowing => break strangers.pop(),
                Err(_) if markers == 2 => {
                    return Err(Error::Unavailable(format!("nothing more arrives at {from}")));
                }
                Err(_) => {
                    // The first cannot overtake the message, and the second shares nothing that may have lost it.
                    let options = if markers == 0 { options } else { SendOptions::default() };
                    route.session.send(from, Message::text(MARKER), options).await?;
                    markers += 1;
                    continue;
                }
            };
            others += 1;
            if others > MOST_OTHERS {
                return Err(Error::Unavailable(format!("other messages keep arriving at {from}")));
            }
            match (&received.headers.message_id, self.arrived.get(&received.headers.message_id)) {
                _ if received.body.data().is_some_and(|data| data == MARKER) => is_flowing = markers > 0,
                (id, _) if *id == sent.headers.message_id => break Some(received),
                (_, Some(name)) => self.duplicates.push(name.clone()),
                (id, None) if self.overdue.contains(id) => self.was_hasty = true,
                _ => strangers.push(received),
            }
        };
        for stranger in strangers {
            let is_copy = |(_, last): &&(String, Message)| {
                (&last.body, &last.properties) == (&stranger.body, &stranger.properties)
            };
            match self.latest.get(&from.kind).filter(is_copy) {
                Some((name, _)) => self.duplicates.push(format!("{name}, under another ID")),
                None => self.strays += 1,
            }
        }
        Ok(received)
    }

    /// Ends the route, and deletes its queue.
    pub async fn close(&mut self) {
        let Some(Route { session, destinations, subscriptions }) = self.route.take() else { return };
        drop(subscriptions);
        _ = session.close().await;
        if let Some(queue) = destinations.get(&DestinationKind::Queue) {
            super::ends::delete(self.provider, queue).await;
        }
    }
}

/// How a received message differs from what its sender asked for. The stamps count where the provider is free.
fn changes(
    given: Message,
    to: &Destination,
    options: SendOptions,
    stamps: Headers,
    received: &Message,
) -> Vec<Difference> {
    let life = (!stamps.allow_time_to_live(options.time_to_live)).then(|| stamps.time_to_live());
    let headers = Headers {
        destination: Some(to.clone()),
        delivery_mode: Some(options.delivery_mode),
        priority: Some(options.priority),
        reply_to: given.headers.reply_to,
        correlation_id: given.headers.correlation_id,
        jms_type: given.headers.jms_type,
        ..stamps
    };
    let mut differences = Difference::between(&Message { headers, ..given }, received);
    differences.extend(life.map(|life| Difference {
        path: "time-to-live".into(),
        expected: options.time_to_live.to_string(),
        got: life.map_or("an expiration".into(), |life| life.to_string()),
        line: None,
    }));
    differences
}
