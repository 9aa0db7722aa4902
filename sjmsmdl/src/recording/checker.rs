use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jms::Header;

use super::NEARBY;
use super::requests::{Place, Requests};
use crate::compare::ABSENT;
use crate::{Context, Difference, Event, Finding, LimitExceeded, MessageFile, MessageParser, Role, rules};

/// Takes the lines of a recording in turn. It keeps whole only nearby lines and unanswered requests.
pub struct Recording {
    parser: MessageParser,
    /// Lines that are read and not yet judged.
    ahead: VecDeque<(Place, MessageFile)>,
    count: usize,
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
        Self { parser, ahead, count: 0, behind, behind_order, judged, requests, findings }
    }

    /// Adds the message on a line.
    pub fn add(&mut self, line: usize, file: MessageFile) -> Result<(), LimitExceeded> {
        let is_new =
            !file.message.headers.message_id.as_deref().is_some_and(|id| self.judged.contains(&hash(id)));
        self.count += 1;
        let place = Place { number: self.count, line };
        self.requests.note(place, &file, is_new);
        self.ahead.push_back((place, file));
        if self.ahead.len() > NEARBY { self.judge_next() } else { Ok(()) }
    }

    /// Every finding in the order of the file, each message starting with its line.
    pub fn finish(mut self) -> Result<Vec<Finding>, LimitExceeded> {
        while !self.ahead.is_empty() {
            self.judge_next()?;
        }
        let unanswered = || rules::RESPONSE_RECORDED.broken("no response to this request is recorded");
        self.findings.extend(self.requests.unanswered().map(|place| (place.line, unanswered())));
        self.findings.sort_by_key(|(line, _)| *line);
        Ok(self
            .findings
            .into_iter()
            .map(|(line, found)| Finding { message: format!("line {line}: {}", found.message), ..found })
            .collect())
    }

    fn judge_next(&mut self) -> Result<(), LimitExceeded> {
        let Some((place, file)) = self.ahead.pop_front() else { return Ok(()) };
        let id = file.message.headers.message_id.clone();
        if let Some(id) = id.as_deref().filter(|id| !self.judged.insert(hash(id))) {
            let changed = self.behind.get(id).and_then(|earlier| changes(earlier, &file));
            self.findings.extend(changed.map(|finding| (place.line, finding)));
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
        self.judge(place, sent.unwrap_or(&file).clone())?;
        if let Some(id) = id {
            self.behind.insert(id.clone(), file);
            self.behind_order.push_back(id);
            if self.behind_order.len() > NEARBY {
                self.behind_order.pop_front().and_then(|oldest| self.behind.remove(&oldest));
            }
        }
        Ok(())
    }

    fn judge(&mut self, place: Place, file: MessageFile) -> Result<(), LimitExceeded> {
        let MessageFile { mut role, message, mut context, event } = file;
        let (line, later) = (place.line, self.ahead.iter().map(|(_, file)| &file.message.headers));
        if let Some((request, first_answer)) = self.requests.answer(place, &message.headers, event, later) {
            (role, context) = (Role::Response, Context { request: Some(request), ..context });
            let again = first_answer.map(|first| {
                rules::RESPONSE_SENT.broken(format!("its request was answered already, on line {first}"))
            });
            self.findings.extend(again.map(|finding| (line, finding)));
        } else if role == Role::OneWay && self.requests.is_reply_destination(&message.headers) {
            // It answers somebody else, or a request from before the recording began.
            role = Role::Response;
            if self.requests.awaiting(&message.headers, event).next().is_some() {
                let doubt = "this response has a wrong correlation ID, unless its request came before the recording began";
                self.findings.push((line, rules::RESPONSE_RECORDED.broken(doubt)));
            }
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
    let is_lost =
        |change: &Difference| change.expected != ABSENT && change.path != <&str>::from(Header::DeliveryTime);
    let show = |change: Difference| {
        format!("{} was sent as {}, and arrived as {}", change.path, change.expected, change.got)
    };
    let changes: Vec<_> = Difference::between(sent, received).into_iter().filter(is_lost).map(show).collect();
    (!changes.is_empty()).then(|| rules::PROVIDER_FIDELITY.broken(changes.join("; ")))
}
