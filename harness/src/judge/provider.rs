//! Judges the provider: what was sent must arrive, once and unchanged.

use sjmsmdl::{Context, Difference, LimitExceeded, Role, rules};

use super::trial::Trial;
use crate::run::{Receipt, Sent};
use crate::{Checkpoint, Party, Sighting};

impl Trial<'_> {
    /// Follows the messages of one sender.
    pub fn carried(&mut self, sender: Party) -> Result<(), LimitExceeded> {
        let (checkpoint, role, receiver) = match sender {
            Party::Client => (Checkpoint::RequestReceived, self.case.role, Party::Service),
            _ => (Checkpoint::ResponseReceived, Role::Response, Party::Client),
        };
        let seen = self.seen;
        let (pairs, strays) = pair(&seen.sent, &seen.receipts);
        let mut sighting = Sighting::Nothing;
        for (sent, receipt) in pairs.into_iter().filter(|(sent, _)| sent.by == sender) {
            let Some(receipt) = receipt else {
                self.missing(sent, checkpoint);
                continue;
            };
            let differences = Difference::between(&sent.stamped, &receipt.message);
            if !differences.is_empty() {
                let context = Context::default();
                let received = self.judge.parser.parse(role, &receipt.message, &context)?;
                let finding = rules::PROVIDER_FIDELITY.broken("the message changed between send and receive");
                self.record(Party::Provider, checkpoint, vec![finding], differences, &received);
                sighting = Sighting::Changed;
            } else if sighting == Sighting::Nothing {
                sighting = Sighting::SameAsSent;
            }
        }
        self.checkpoints.push((checkpoint, sighting));

        // Two subscribers of a topic rightly get a copy each.
        let is_second_subscriber =
            |stray: &Receipt| stray.from.kind.is_topic() && seen.listens(sender, &stray.from);
        if let Some(stray) =
            strays.into_iter().find(|stray| stray.by == receiver && !is_second_subscriber(stray))
        {
            let is_copy = seen
                .sent
                .iter()
                .any(|sent| sent.stamped.headers.message_id == stray.message.headers.message_id);
            match (is_copy, stray.message.headers.redelivered) {
                (true, Some(true)) => self.cannot_tell(
                    "the provider delivered a message again, as JMS lets it after a failure".into(),
                ),
                (true, _) => self.blame(
                    Party::Provider,
                    checkpoint,
                    &rules::PROVIDER_DELIVERY,
                    "the message arrived twice, and was not marked as redelivered",
                ),
                (false, _) => self.blame(
                    Party::Provider,
                    checkpoint,
                    &rules::PROVIDER_DELIVERY,
                    format!("a message that nobody sent arrived at {}", stray.from),
                ),
            }
        }
        Ok(())
    }

    fn missing(&mut self, sent: &Sent, checkpoint: Checkpoint) {
        if !self.seen.is_due(sent) {
            return;
        }
        let time_to_live = sent.options.time_to_live;
        let expired =
            time_to_live > 0 && sent.stamped.headers.expiration.is_some_and(|at| at <= self.seen.ended_at);
        if expired {
            self.cannot_tell(format!(
                "a message with a time to live of {time_to_live} ms may have expired on the way"
            ));
        } else {
            self.blame(
                Party::Provider,
                checkpoint,
                &rules::PROVIDER_DELIVERY,
                format!("the message was accepted for {}, and never arrived", sent.to),
            );
        }
    }
}

type Pairs<'a> = Vec<(&'a Sent, Option<&'a Receipt>)>;

/// Finds each message among the receipts, by its ID or else by its turn, and returns those left over too.
fn pair<'a>(sent: &'a [Sent], receipts: &'a [Receipt]) -> (Pairs<'a>, Vec<&'a Receipt>) {
    let mut left: Vec<_> = receipts.iter().collect();
    let mut pairs: Pairs<'_> = sent.iter().map(|sent| (sent, None)).collect();
    let is_ours = |receipt: &Receipt| {
        sent.iter().any(|sent| sent.stamped.headers.message_id == receipt.message.headers.message_id)
    };
    for by_id in [true, false] {
        for (sent, found) in pairs.iter_mut().filter(|(_, found)| found.is_none()) {
            let fits = |receipt: &&Receipt| {
                let same_id = receipt.message.headers.message_id == sent.stamped.headers.message_id;
                receipt.from == sent.to && if by_id { same_id } else { !is_ours(receipt) }
            };
            *found = left.iter().position(fits).map(|index| left.remove(index));
        }
    }
    (pairs, left)
}
