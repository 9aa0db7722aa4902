//! Checks a recording of real traffic: each message, and the exchanges that they make up.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jms::{Headers, Message};

use crate::{Context, Difference, Event, Finding, LimitExceeded, MessageFile, MessageParser, Role, rules};

/// How many lines apart two records of one moment may be. A send is recorded when it returns, by which time
/// another thread may have recorded the response.
const NEARBY: usize = 256;

/// Takes the lines of a recording in turn. It keeps whole only nearby lines and unanswered requests.
pub struct Recording {
    parser: MessageParser,
    /// Lines that are read and not yet judged.
    ahead: VecDeque<(usize, MessageFile)>,
    /// The last lines that were judged, by message ID, to hold the other record of the same message against.
    behind: HashMap<String, MessageFile>,
    behind_order: VecDeque<String>,
    /// A hash of each message ID so far, so that no message is judged twice, however far apart its records.
    judged: HashSet<u64>,
    requests: Requests,
    findings: Vec<(usize, Finding)>,
}

impl Recording {
    /// An empty recording.
    pub fn new(parser: MessageParser) -> Self {
        let (ahead, behind, behind_order, judged, requests, findings) = Default::default();
        Self { parser, ahead, behind, behind_order, judged, requests, findings }
    }

    /// Adds the message on a line.
    pub fn add(&mut self, line: usize, file: MessageFile) -> Result<(), LimitExceeded> {
        let is_new =
            !file.message.headers.message_id.as_deref().is_some_and(|id| self.judged.contains(&hash(id)));
        self.requests.note(line, &file, is_new);
        self.ahead.push_back((line, file));
        if self.ahead.len() > NEARBY { self.judge_next() } else { Ok(()) }
    }

    /// Every finding in the order of the file, each message starting with its line.
    pub fn finish(mut self) -> Result<Vec<Finding>, LimitExceeded> {
        while !self.ahead.is_empty() {
            self.judge_next()?;
        }
        let unanswered = self.requests.by_line.iter().filter(|(_, request)| request.answer.is_none());
        self.findings.extend(unanswered.map(|(line, _)| {
            (*line, rules::RESPONSE_RECORDED.broken("no response to this request is recorded"))
        }));
        self.findings.sort_by_key(|(line, _)| *line);
        Ok(self
            .findings
            .into_iter()
            .map(|(line, found)| Finding { message: format!("line {line}: {}", found.message), ..found })
            .collect())
    }

    fn judge_next(&mut self) -> Result<(), LimitExceeded> {
        let Some((line, file)) = self.ahead.pop_front() else { return Ok(()) };
        let id = file.message.headers.message_id.clone();
        if let Some(id) = id.as_deref().filter(|id| !self.judged.insert(hash(id))) {
            let changed = self.behind.get(id).and_then(|earlier| changes(earlier, &file));
            self.findings.extend(changed.map(|finding| (line, finding)));
            return Ok(());
        }
        // Where both ends are recorded, the sender answers for what it sent.
        let is_its_send = |other: &MessageFile| {
            other.event == Some(Event::Sent) && id.is_some() && other.message.headers.message_id == id
        };
        let sent = self
            .ahead
            .iter()
            .map(|(_, other)| other)
            .filter(|_| file.event == Some(Event::Received))
            .find(|other| is_its_send(other));
        self.judge(line, sent.unwrap_or(&file).clone())?;
        if let Some(id) = id {
            self.behind.insert(id.clone(), file);
            self.behind_order.push_back(id);
            if self.behind_order.len() > NEARBY {
                self.behind_order.pop_front().and_then(|oldest| self.behind.remove(&oldest));
            }
        }
        Ok(())
    }

    fn judge(&mut self, line: usize, file: MessageFile) -> Result<(), LimitExceeded> {
        let MessageFile { mut role, message, mut context, event } = file;
        if let Some((request, first_answer)) = self.requests.answer(line, &message.headers, event) {
            (role, context) = (Role::Response, Context { request: Some(request), ..context });
            let again = first_answer.map(|first| {
                rules::RESPONSE_SENT.broken(format!("its request was answered already, on line {first}"))
            });
            self.findings.extend(again.map(|finding| (line, finding)));
        } else if role == Role::OneWay && self.requests.is_reply_destination(&message.headers) {
            // It answers somebody else, or a request from before the recording began.
            role = Role::Response;
        }
        let findings = self.parser.parse(role, &message, &context)?.findings;
        self.findings.extend(findings.into_iter().map(|finding| (line, finding)));
        Ok(())
    }
}

fn hash(id: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(id)
}

/// What the provider changed between two records of one message. Vendors add properties and stamps of their own.
fn changes(one: &MessageFile, other: &MessageFile) -> Option<Finding> {
    let (sent, received) = match (one.event?, other.event?) {
        (Event::Sent, Event::Received) => (&one.message, &other.message),
        (Event::Received, Event::Sent) => (&other.message, &one.message),
        _ => return None,
    };
    let is_lost = |change: &Difference| change.expected != "absent" && change.path != "JMSDeliveryTime";
    let show = |change: Difference| {
        format!("{} was sent as {}, and arrived as {}", change.path, change.expected, change.got)
    };
    let changes: Vec<_> = Difference::between(sent, received).into_iter().filter(is_lost).map(show).collect();
    (!changes.is_empty()).then(|| rules::PROVIDER_FIDELITY.broken(changes.join("; ")))
}

struct Request {
    message: Message,
    /// The line of its first response.
    answer: Option<usize>,
}

/// The requests that are unanswered or were answered lately.
#[derive(Default)]
struct Requests {
    by_line: BTreeMap<usize, Request>,
    /// Each request's line under each of its [`keys`].
    index: BTreeSet<(String, usize)>,
    answered: VecDeque<usize>,
}

/// What a response can be traced by: either ID, and the reply destination.
fn keys(request: &Headers) -> impl Iterator<Item = String> {
    [
        request.message_id.clone(),
        request.correlation_id.clone(),
        request.reply_to.as_ref().map(ToString::to_string),
    ]
    .into_iter()
    .flatten()
}

impl Requests {
    fn under(&self, key: &str) -> impl Iterator<Item = (usize, &Request)> {
        self.index
            .range((key.into(), 0)..=(key.into(), usize::MAX))
            .map(|(_, line)| (*line, &self.by_line[line]))
    }

    fn note(&mut self, line: usize, file: &MessageFile, is_new: bool) {
        let headers = &file.message.headers;
        if file.role != Role::Request || self.correlated(headers).next().is_some() {
            return;
        }
        let is_same = |(_, known): &(usize, &Request)| known.message.headers.message_id == headers.message_id;
        match headers.message_id.as_ref().and_then(|id| self.under(id).find(is_same)).map(|(line, _)| line) {
            // The service answers the request as it received it.
            Some(known) if file.event == Some(Event::Received) => self.replace(known, &file.message),
            None if is_new => self.replace(line, &file.message),
            _ => {}
        }
    }

    fn replace(&mut self, line: usize, message: &Message) {
        let answer = self.forget(line).and_then(|old| old.answer);
        self.index.extend(keys(&message.headers).map(|key| (key, line)));
        self.by_line.insert(line, Request { message: message.clone(), answer });
    }

    fn forget(&mut self, line: usize) -> Option<Request> {
        let request = self.by_line.remove(&line)?;
        keys(&request.message.headers).for_each(|key| _ = self.index.remove(&(key, line)));
        Some(request)
    }

    /// The requests whose ID this message bears. Sent anywhere but to their JMSReplyTo it is no answer, since
    /// applications pass one correlation ID on from message to message.
    fn correlated<'a>(&'a self, message: &'a Headers) -> impl Iterator<Item = (usize, &'a Request)> {
        message.correlation_id.iter().flat_map(|id| self.under(id)).filter(move |(_, request)| match &message
            .destination
        {
            None => message.reply_to.is_none(),
            destination => *destination == request.message.headers.reply_to,
        })
    }

    fn is_reply_destination(&self, message: &Headers) -> bool {
        message
            .destination
            .as_ref()
            .is_some_and(|to| to.kind.is_temporary() || self.under(&to.to_string()).next().is_some())
    }

    /// Takes a message for an answer, if it is one. Gives the request, and the line of an earlier answer to it.
    fn answer(
        &mut self,
        line: usize,
        message: &Headers,
        event: Option<Event>,
    ) -> Option<(Message, Option<usize>)> {
        let is_open = |(_, request): &(usize, &Request)| request.answer.is_none();
        // However wrong its ID, it is an answer if the service sent it there or nobody else has the queue.
        let sent_to = message
            .destination
            .as_ref()
            .filter(|to| {
                (event != Some(Event::Received) || to.kind.is_temporary()) && message.reply_to.is_none()
            })
            .map(ToString::to_string);
        let (asked_at, _) = (self.correlated(message).find(is_open))
            .or_else(|| self.correlated(message).last())
            .or_else(|| self.under(sent_to.as_deref()?).find(is_open))?;
        let request = self.by_line.get_mut(&asked_at)?;
        // Each subscriber of a topic may answer, and so may a service that is given the request again.
        let asked = &request.message.headers;
        let may_repeat = asked.redelivered == Some(true)
            || asked.destination.as_ref().is_some_and(|to| to.kind.is_topic());
        let found = (request.message.clone(), request.answer.filter(|_| !may_repeat));
        if request.answer.is_none() {
            request.answer = Some(line);
            self.answered.push_back(asked_at);
        }
        if self.answered.len() > NEARBY {
            self.answered.pop_front().and_then(|oldest| self.forget(oldest));
        }
        Some(found)
    }
}
