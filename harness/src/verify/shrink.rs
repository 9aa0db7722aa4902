//! Reduces a message to a small one that goes wrong in the same way.

use jms::{Body, DestinationKind, Error, Message, SendOptions, Value};
use sjmsmdl::Difference;

use super::courier::Courier;
use super::fidelity::kinds;
use super::probes::Probe;
use super::{Class, Loss};

const MOST_TRIALS: usize = 300;

/// Each loss must be waited for.
const MOST_TRIALS_FOR_A_LOSS: usize = 40;

/// The smallest message found, with its differences. `None` if the first one does not go wrong again.
pub async fn reduce(
    courier: &mut Courier<'_>,
    loss: &Loss,
) -> Result<Option<(Probe, Vec<Difference>)>, Error> {
    let (mut smallest, mut candidates) = (None, Vec::from_iter(loss.probe.clone()).into_iter());
    for _ in 0..if loss.class == Class::Lost { MOST_TRIALS_FOR_A_LOSS } else { MOST_TRIALS } {
        let Some(candidate) = candidates.next() else { break };
        let fate = courier.carry(&candidate).await?;
        if let Some((_, differences)) = kinds(&candidate, &fate).into_iter().find(|(id, _)| *id == loss.id) {
            candidates = simpler(&candidate).into_iter();
            smallest = Some((candidate, differences));
        }
    }
    Ok(smallest)
}

/// Each is one step simpler, and the boldest steps come first.
fn simpler(probe: &Probe) -> Vec<Probe> {
    let mut candidates = Vec::new();
    let mut step = |edit: &dyn Fn(&mut Probe)| {
        let mut candidate = probe.clone();
        edit(&mut candidate);
        candidates.extend((candidate != *probe).then_some(candidate));
    };
    let Message { headers, properties, body } = &probe.message;
    let names = Vec::from_iter(properties.iter().map(|(name, _)| name));
    step(&|probe| probe.message.body = Body::Text(Some("a".into())));
    for doomed in [names.len(), names.len().div_ceil(2), names.len().div_ceil(8)]
        .into_iter()
        .flat_map(|size| names.chunks(size.max(1)))
    {
        step(&|probe| doomed.iter().for_each(|name| _ = probe.message.properties.remove(name)));
    }
    step(&|probe| probe.message.headers.correlation_id = None);
    step(&|probe| probe.message.headers.jms_type = None);
    step(&|probe| probe.message.headers.reply_to = None);
    step(&|probe| probe.options.time_to_live = 0);
    step(&|probe| {
        probe.options = SendOptions { time_to_live: probe.options.time_to_live, ..SendOptions::default() }
    });
    step(&|probe| probe.to = DestinationKind::Queue);
    for part in parts(headers.correlation_id.as_deref()) {
        step(&|probe| probe.message.headers.correlation_id = Some(part.clone()));
    }
    for part in parts(headers.jms_type.as_deref()) {
        step(&|probe| probe.message.headers.jms_type = Some(part.clone()));
    }
    for (name, value) in properties.iter().take(8) {
        let Value::String(text) = value else { continue };
        parts(Some(text))
            .iter()
            .for_each(|part| step(&|probe| _ = probe.message.properties.insert(name, &**part)));
    }
    match body {
        Body::Text(text) => parts(text.as_deref())
            .iter()
            .for_each(|part| step(&|probe| probe.message.body = Body::Text(Some(part.clone().into())))),
        Body::Bytes(bytes) => cuts(bytes.len())
            .for_each(|cut| step(&|probe| probe.message.body = Body::Bytes(bytes.slice(cut.clone())))),
        _ => {}
    }
    candidates
}

/// Either half, and then the whole less ever smaller pieces of its end or start.
fn cuts(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    [2, 8, 64]
        .into_iter()
        .map(move |share| length / share)
        .filter(|less| *less > 0)
        .flat_map(move |less| [0..length - less, less..length])
}

fn parts(text: Option<&str>) -> Vec<String> {
    let characters = Vec::from_iter(text.unwrap_or_default().chars());
    cuts(characters.len()).map(|cut| characters[cut].iter().collect()).collect()
}
