//! Keeps the messages of an exchange, for the reader of a failure.

use sjmsmdl::{Context, Role};

use super::Judge;
use crate::corpus::Case;
use crate::run::Observations;
use crate::{Checkpoint, Party, Snapshot};

impl Judge {
    /// A message that is past a limit is left out.
    pub(super) fn snapshots(&self, case: &Case, seen: &Observations) -> Vec<Snapshot> {
        let sent = |party| seen.sent_by(party).map(|sent| &sent.stamped).collect::<Vec<_>>();
        let received = |party| seen.received_by(party).collect::<Vec<_>>();
        let checkpoints = [
            (Checkpoint::RequestSent, case.role, sent(Party::Client)),
            (Checkpoint::RequestReceived, case.role, received(Party::Service)),
            (Checkpoint::ResponseSent, Role::Response, sent(Party::Service)),
            (Checkpoint::ResponseReceived, Role::Response, received(Party::Client)),
        ];
        let context = Context::default();
        let mut snapshots = Vec::new();
        for (checkpoint, role, messages) in checkpoints {
            let descriptions =
                messages.into_iter().flat_map(|message| self.parser.parse(role, message, &context));
            snapshots.extend(descriptions.map(|it| Snapshot { checkpoint, description: it.to_xml() }));
        }
        snapshots
    }
}
