//! Reduces a message to a small one that goes wrong in the same way.

use jms::{Body, DestinationKind, Error, Message, SendOptions, Value};
use sjmsmdl::Difference;

use super::courier::Courier;
use super::fidelity::kinds;
use super::samples::Sample;
use super::{Class, Loss};

const MOST_TRIALS: usize = 300;

/// Each loss must be waited for.
const MOST_TRIALS_FOR_A_LOSS: usize = 40;

/// The smallest message found, with its differences. `None` if the first one does not go wrong again.
pub async fn reduce(
    courier: &mut Courier<'_>,
    loss: &Loss,
) -> Result<Option<(Sample, Vec<Difference>)>, Error> {
    let (mut smallest, mut candidates) = (None, Vec::from_iter(loss.sample.clone()).into_iter());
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
fn simpler(sample: &Sample) -> Vec<Sample> {
    let mut candidates = Vec::new();
    let mut step = |edit: &dyn Fn(&mut Sample)| {
        let mut candidate = sample.clone();
        edit(&mut candidate);
        candidates.extend((candidate != *sample).then_some(candidate));
    };
    let Message { headers, properties, body } = &sample.message;
    let names = Vec::from_iter(properties.iter().map(|(name, _)| name));
    step(&|sample| sample.message.body = Body::Text(Some("a".into())));
    for doomed in [names.len(), names.len().div_ceil(2), names.len().div_ceil(8)]
        .into_iter()
        .flat_map(|size| names.chunks(size.max(1)))
    {
        step(&|sample| doomed.iter().for_each(|name| _ = sample.message.properties.remove(name)));
    }
    step(&|sample| sample.message.headers.correlation_id = None);
    step(&|sample| sample.message.headers.jms_type = None);
    step(&|sample| sample.message.headers.reply_to = None);
    step(&|sample| sample.options.time_to_live = 0);
    step(&|sample| {
        sample.options = SendOptions { time_to_live: sample.options.time_to_live, ..SendOptions::default() }
    });
    step(&|sample| sample.to = DestinationKind::Queue);
    for part in parts(headers.correlation_id.as_deref()) {
        step(&|sample| sample.message.headers.correlation_id = Some(part.clone()));
    }
    for part in parts(headers.jms_type.as_deref()) {
        step(&|sample| sample.message.headers.jms_type = Some(part.clone()));
    }
    for (name, value) in properties.iter().take(8) {
        let Value::String(text) = value else { continue };
        parts(Some(text))
            .iter()
            .for_each(|part| step(&|sample| _ = sample.message.properties.insert(name, &**part)));
    }
    match body {
        Body::Text(text) => parts(text.as_deref())
            .iter()
            .for_each(|part| step(&|sample| sample.message.body = Body::Text(Some(part.clone().into())))),
        Body::Bytes(bytes) => cuts(bytes.len())
            .for_each(|cut| step(&|sample| sample.message.body = Body::Bytes(bytes.slice(cut.clone())))),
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
