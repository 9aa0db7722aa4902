//! Pairs the responses of a recording with their requests.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use jms::{Destination, Headers, Message};

use super::NEARBY;
use crate::{Event, MessageFile, Role};

/// Where a message stands in the recording. One line may hold several.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub number: usize,
    pub line: usize,
}

pub struct Request {
    message: Message,
    /// The line of its first response.
    answer: Option<usize>,
}

/// An ID of a request or none, and its reply destination.
type Key = (Option<String>, Option<Destination>);

/// The requests that are unanswered or were answered lately.
#[derive(Default)]
pub struct Requests {
    by_place: BTreeMap<Place, Request>,
    /// Each request's place under each of its [`keys`].
    index: BTreeSet<(Key, Place)>,
    answered: VecDeque<Place>,
}

/// What a response can be traced by: the reply destination, with either ID or alone.
fn keys(request: &Headers) -> impl Iterator<Item = Key> {
    [request.message_id.clone(), request.correlation_id.clone(), None]
        .into_iter()
        .map(|id| (id, request.reply_to.clone()))
}

impl Requests {
    /// The requests with this ID, or with any, whose reply goes to this destination, or to any.
    fn under<'a>(
        &'a self,
        id: Option<&'a str>,
        reply_to: Option<&'a Destination>,
    ) -> impl Iterator<Item = (Place, &'a Request)> {
        self.index
            .range(((id.map(String::from), reply_to.cloned()), Place::default())..)
            .take_while(move |((its_id, its_reply_to), _)| {
                its_id.as_deref() == id && (reply_to.is_none() || its_reply_to.as_ref() == reply_to)
            })
            .map(|(_, place)| (*place, &self.by_place[place]))
    }

    pub fn unanswered(&self) -> impl Iterator<Item = Place> {
        self.by_place.iter().filter(|(_, request)| request.answer.is_none()).map(|(place, _)| *place)
    }

    pub fn note(&mut self, place: Place, file: &MessageFile, is_new: bool) {
        let headers = &file.message.headers;
        if file.role != Role::Request || self.correlated(headers).next().is_some() {
            return;
        }
        let is_same = |(_, known): &(Place, &Request)| known.message.headers.message_id == headers.message_id;
        match headers
            .message_id
            .as_deref()
            .and_then(|id| self.under(Some(id), None).find(is_same))
            .map(|(place, _)| place)
        {
            // The service answers the request as it received it.
            Some(known) if file.event == Some(Event::Received) => self.replace(known, &file.message),
            None if is_new => self.replace(place, &file.message),
            _ => {}
        }
    }

    fn replace(&mut self, place: Place, message: &Message) {
        let answer = self.forget(place).and_then(|old| old.answer);
        self.index.extend(keys(&message.headers).map(|key| (key, place)));
        self.by_place.insert(place, Request { message: message.clone(), answer });
    }

    fn forget(&mut self, place: Place) -> Option<Request> {
        let request = self.by_place.remove(&place)?;
        keys(&request.message.headers).for_each(|key| _ = self.index.remove(&(key, place)));
        Some(request)
    }

    /// The requests whose ID this message bears. Sent anywhere but to their JMSReplyTo it is no answer, since
    /// applications pass one correlation ID on from message to message.
    fn correlated<'a>(&'a self, message: &'a Headers) -> impl Iterator<Item = (Place, &'a Request)> {
        let id = message
            .correlation_id
            .iter()
            .filter(|_| message.destination.is_some() || message.reply_to.is_none());
        id.flat_map(|id| self.under(Some(id), message.destination.as_ref()))
    }

    pub fn is_reply_destination(&self, message: &Headers) -> bool {
        message
            .destination
            .as_ref()
            .is_some_and(|to| to.kind.is_temporary() || self.under(None, Some(to)).next().is_some())
    }

    /// Takes a message for an answer, if it is one. Gives the request, and the line of an earlier answer to it.
    pub fn answer<'a>(
        &mut self,
        place: Place,
        message: &Headers,
        event: Option<Event>,
        later: impl Iterator<Item = &'a Headers>,
    ) -> Option<(Message, Option<usize>)> {
        let (asked_at, _) = (self.correlated(message).find(|(_, request)| request.answer.is_none()))
            .or_else(|| self.correlated(message).last())
            .or_else(|| self.miscorrelated(place, message, event, later))?;
        let request = self.by_place.get_mut(&asked_at)?;
        // Each subscriber of a topic may answer, and so may a service that is given the request again.
        let asked = &request.message.headers;
        let may_repeat = asked.redelivered == Some(true)
            || asked.destination.as_ref().is_some_and(|to| to.kind.is_topic());
        let found = (request.message.clone(), request.answer.filter(|_| !may_repeat));
        if request.answer.is_none() {
            request.answer = Some(place.line);
            self.answered.push_back(asked_at);
        }
        if self.answered.len() > NEARBY {
            self.answered.pop_front().and_then(|oldest| self.forget(oldest));
        }
        Some(found)
    }

    /// The unanswered requests that a message may answer however wrong its ID, because the service sent it to their
    /// reply destination, or nobody else has that queue.
    pub fn awaiting<'a>(
        &'a self,
        message: &'a Headers,
        event: Option<Event>,
    ) -> impl Iterator<Item = (Place, &'a Request)> {
        let is_ours = move |to: &&Destination| {
            (event != Some(Event::Received) || to.kind.is_temporary()) && message.reply_to.is_none()
        };
        let there = message.destination.iter().filter(is_ours).flat_map(|to| self.under(None, Some(to)));
        there.filter(|(_, request)| request.answer.is_none())
    }

    /// A recording may start with the reply to a request that it lacks. So near the start, a message is not taken for the
    /// answer to a later request, nor to one that a `later` message answers.
    fn miscorrelated<'a, 'b>(
        &'a self,
        place: Place,
        message: &'a Headers,
        event: Option<Event>,
        later: impl Iterator<Item = &'b Headers>,
    ) -> Option<(Place, &'a Request)> {
        if place.number > NEARBY {
            return self.awaiting(message, event).next();
        }
        // An ID that comes first in another request is that one's.
        let mut is_answered = HashMap::new();
        for other in later {
            if let Some(id) = other.correlation_id.as_deref() {
                is_answered.entry(id).or_insert(other.destination == message.destination);
            }
        }
        let lacks_an_answer = |request: &Request| {
            request.message.headers.answer_id().and_then(|id| is_answered.get(id)) != Some(&true)
        };
        self.awaiting(message, event)
            .take_while(|(asked_at, _)| *asked_at < place)
            .find(|(_, request)| lacks_an_answer(request))
    }
}
