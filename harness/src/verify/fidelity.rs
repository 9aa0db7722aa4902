//! Sends each sample, and sorts what went wrong into kinds.

use jms::{DestinationKind, Error, ValueType};
use sjmsmdl::Difference;

use super::courier::{Courier, Fate};
use super::samples::Sample;
use super::{Class, Fidelity, Loss, Refusal, save, shrink};

/// Only so many kinds are reduced, since each takes many sends.
const MOST_REDUCED: usize = 30;

impl Fidelity {
    pub(super) async fn test(
        &mut self,
        courier: &mut Courier<'_>,
        samples: impl Iterator<Item = Sample>,
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        let mut last = None;
        for sample in samples {
            let fate = courier.carry(&sample).await?;
            self.record(&sample, &fate);
            progress(self.summary.sent);
            last = Some(sample);
        }
        // A second copy shows only when the next message is awaited.
        for to in [DestinationKind::Queue, DestinationKind::Topic] {
            if let Some(last) = &last {
                courier.carry(&Sample { to, ..last.clone() }).await?;
            }
        }
        self.count_extras(courier);
        for loss in self.losses.iter_mut().take(MOST_REDUCED) {
            if let Some((sample, differences)) = shrink::reduce(courier, loss).await? {
                (loss.reduced, loss.differences, loss.sample) =
                    (Some(save::description(&sample)), differences, Some(sample));
            }
        }
        Ok(())
    }

    fn record(&mut self, sample: &Sample, fate: &Fate) {
        let name = format!("{}, to a {}", sample.name, sample.to);
        self.summary.sent += 1;
        match fate {
            Fate::Arrived(differences) if differences.is_empty() => self.summary.ok += 1,
            Fate::Arrived(_) | Fate::Unreadable(_) => self.summary.corrupted += 1,
            Fate::Lost => self.summary.lost += 1,
            Fate::Refused(reason) => {
                self.summary.refused += 1;
                // Reasons that differ only in a size, a count or a generated name are one.
                let gist = |reason: &str| {
                    Vec::from_iter(reason.split(' ').filter(|word| !word.contains(char::is_numeric)))
                        .join(" ")
                };
                match self.refusals.iter_mut().find(|refusal| gist(&refusal.reason) == gist(reason)) {
                    Some(refusal) => refusal.count += 1,
                    None => self.refusals.push(Refusal {
                        reason: sjmsmdl::mask_text(reason),
                        count: 1,
                        first: name.clone(),
                    }),
                }
            }
        }
        for (id, differences) in kinds(sample, fate) {
            let class = if *fate == Fate::Lost { Class::Lost } else { Class::Corrupted };
            let index = self.losses.iter().position(|loss| loss.id == id).unwrap_or_else(|| {
                self.losses.push(Loss {
                    sample: Some(sample.clone()),
                    ..Loss::new(id, class, name.clone(), differences)
                });
                self.losses.len() - 1
            });
            self.losses[index].count += 1;
        }
    }

    /// Counts what the courier saw besides the messages that it was waiting for.
    fn count_extras(&mut self, courier: &Courier<'_>) {
        let mut add = |class: Class, count, first: &str| {
            self.losses.extend(
                (count > 0)
                    .then(|| Loss { count, ..Loss::new(class.to_string(), class, first.into(), Vec::new()) }),
            );
            count
        };
        self.summary.duplicated = add(
            Class::Duplicated,
            courier.duplicates.len() as u64,
            courier.duplicates.first().map_or("", |name| name),
        );
        self.summary.unexpected = add(Class::Unexpected, courier.strays, "a message that nobody sent");
        self.summary.ok = self.summary.ok.saturating_sub(self.summary.duplicated);
    }

    /// Takes back each verdict of loss, when one message came after it was given up.
    pub(super) fn doubt_losses(&mut self) {
        self.losses.retain(|loss| loss.class != Class::Lost);
        self.summary.unaccounted = std::mem::take(&mut self.summary.lost);
        self.no_verdict.get_or_insert("a message arrived only after the time-out".into());
    }
}

/// Each way in which a message went wrong, with the differences that show it. One that all messages have thus hides
/// no other.
pub fn kinds(sample: &Sample, fate: &Fate) -> Vec<(String, Vec<Difference>)> {
    let differences = match fate {
        Fate::Arrived(differences) => differences,
        Fate::Lost => return vec![(format!("lost-on-a-{}", sample.to), Vec::new())],
        Fate::Unreadable(reason) => {
            let difference = Difference {
                path: "receive".into(),
                expected: "a message".into(),
                got: sjmsmdl::mask_text(reason),
                line: None,
            };
            return vec![("unreadable".into(), vec![difference])];
        }
        Fate::Refused(_) => return Vec::new(),
    };
    let mut kinds: Vec<(String, Vec<_>)> = Vec::new();
    for difference in differences {
        let id = kind(sample, difference);
        match kinds.iter_mut().find(|(known, _)| *known == id) {
            Some((_, alike)) => alike.push(difference.clone()),
            None => kinds.push((id, vec![difference.clone()])),
        }
    }
    kinds
}

fn kind(sample: &Sample, Difference { path, expected, got, .. }: &Difference) -> String {
    let change = if expected == "absent" {
        "added"
    } else if got == "absent" {
        "dropped"
    } else {
        "changed"
    };
    let Some(sent) = sample.message.properties.get(path) else {
        return match path.parse::<jms::Header>() {
            Ok(header) => format!("{header}-{change}"),
            Err(_) if change == "added" => "property-added".into(),
            Err(_) if path == "body" => format!("{}-body-changed", sample.message.body.kind()),
            Err(_) => format!("{path}-changed"),
        };
    };
    // Only a string is shown without the name of its type.
    let kept_type =
        got.split(' ').next().and_then(|name| name.parse().ok()).unwrap_or(ValueType::String) == sent.kind();
    format!("{}-property-{}", sent.kind(), if change == "changed" && !kept_type { "retyped" } else { change })
}
