//! Pairs the responses of a recording with their requests.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use jms::{Destination, Headers, Message};

use super::NEARBY;
use crate::{Event, MessageFile, Role};

/// Where a message stands in the recording. One line may hold several.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub number: usize,
    pub line: usize,
}

struct Request {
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

    /// However wrong its ID, a message answers an earlier request if the service sent it there or nobody else has the
    /// queue. But not one that a `later` message answers: a recording may start with the reply to a request that it lacks.
    fn miscorrelated<'a, 'b>(
        &'a self,
        place: Place,
        message: &'a Headers,
        event: Option<Event>,
        later: impl Iterator<Item = &'b Headers>,
    ) -> Option<(Place, &'a Request)> {
        let to = message.destination.as_ref().filter(|to| {
            (event != Some(Event::Received) || to.kind.is_temporary()) && message.reply_to.is_none()
        })?;
        let earlier = self.under(None, Some(to)).take_while(|(asked_at, _)| *asked_at < place);
        let mut open = earlier.filter(|(_, request)| request.answer.is_none()).peekable();
        open.peek()?;
        let answers = later.filter(|other| other.destination.as_ref() == Some(to));
        let answered: HashSet<_> = answers.filter_map(|other| other.correlation_id.as_deref()).collect();
        open.find(|(_, request)| !request.message.headers.answer_id().is_some_and(|id| answered.contains(id)))
    }
}
