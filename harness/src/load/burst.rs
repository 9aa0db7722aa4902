//! One request for each file in a folder, all at one instant.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use jms::{Bytes, Message};
use sjmsmdl::{Context, MessageParser, Role, mask_text};
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::exchange::Ended;
use super::generator::Generator;
use crate::action::{Action, Values};
use crate::corpus::write_once;
use crate::files::{read_body, unreadable};
use crate::report::Grid;

const TIMINGS: &str = "timings.csv";

pub struct Burst {
    pub action: usize,
    /// By the name of the file.
    pub requests: Vec<(String, Message)>,
}

/// How each request ended, by its place in the burst. It outlives a burst that is interrupted.
pub type Endings = Rc<RefCell<Vec<Option<Ended>>>>;

impl Burst {
    pub fn read(folder: &Path, action: usize, actions: &[Action]) -> Result<Self, String> {
        let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut requests = Vec::new();
        for entry in entries.map_err(|error| unreadable(folder, &error))? {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if name.starts_with('.') || path.is_dir() {
                continue;
            }
            let file = read_body(&path, &actions[action].parser.limits)?;
            let request = match name.eq_ignore_ascii_case(TIMINGS) {
                true => Err("this name is kept for the record of the replies".into()),
                false => actions[action].request_from(&file),
            };
            requests.push((name, request.map_err(|cause| format!("{}: {cause}", path.display()))?));
        }
        requests.sort_by(|one, other| one.0.cmp(&other.0));
        if requests.is_empty() {
            Err(format!("{} has no file", folder.display()))
        } else {
            Ok(Self { action, requests })
        }
    }

    pub async fn release(&self, generator: &Rc<Generator>, at: Instant, endings: &Endings) {
        endings.borrow_mut().resize_with(self.requests.len(), || None);
        let mut all = JoinSet::new();
        for (place, (_, request)) in self.requests.iter().enumerate() {
            let (generator, action, request, endings) =
                (generator.clone(), self.action, request.clone(), endings.clone());
            all.spawn_local(async move {
                let ended = generator.exchange(action, Ok(request), &mut Values::default(), at).await;
                endings.borrow_mut()[place] = ended;
            });
        }
        all.join_all().await;
    }

    /// Writes each reply under the name of its request, into a new folder.
    pub fn save(
        &self,
        parent: &Path,
        released: Instant,
        endings: &Endings,
        parser: &MessageParser,
    ) -> io::Result<PathBuf> {
        let mut timings = Grid::new(&["file", "outcome", "sent_ms", "ended_ms", "latency_ms", "problem"]);
        let mut files = Vec::new();
        for ((name, _), ended) in self.requests.iter().zip(endings.take()) {
            let Some(Ended { outcome, sent, at, reply, judgement, .. }) = ended else {
                timings.row([name, "unfinished", "", "", "", ""]);
                continue;
            };
            let problem = match judgement {
                Ok(judged) => (judged
                    .findings
                    .iter()
                    .find(|finding| finding.is_error())
                    .map(|error| error.message.clone()))
                .or(judged.broken().next().map(|broken| format!("{}: {}", broken.of, judged.shown(broken)))),
                Err(cause) => Some(mask_text(&cause)),
            };
            let [sent, ended, latency] = [sent - released, at - released, at - sent]
                .map(|time| format!("{:.3}", time.as_secs_f64() * 1e3));
            timings.row([
                name.clone(),
                outcome.to_string(),
                sent,
                ended,
                latency,
                problem.unwrap_or_default(),
            ]);
            files
                .extend(reply.and_then(|reply| masked_body(&reply, parser)).map(|body| (name.clone(), body)));
        }
        files.push((TIMINGS.into(), timings.csv().into()));
        write_once(parent, "burst", &files)
    }
}

/// `None` if it is past a limit, and so cannot be masked.
fn masked_body(reply: &Message, parser: &MessageParser) -> Option<Bytes> {
    let masked = parser.parse(Role::Response, reply, &Context::default()).ok()?.masked_message();
    Some(masked.body.data().cloned().unwrap_or_default())
}
