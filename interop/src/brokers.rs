//! The corpus and `verify`, with every fault, on each broker.

use std::time::Duration;

use sjms::report::Terminal;
use sjms::verify::{Switch, Verification};
use sjms::{Suite, Summary, provider_named};
use sjmsmdl::Limits;
use testkit::{Server, Subject};

use crate::known::{Known, cell};

/// A broker that has just started is slow.
pub const TIMEOUT: Duration = Duration::from_secs(10);

fn known(subject: Subject) -> Known {
    match subject {
        Subject::RabbitMq | Subject::RabbitMq4 => Known::default(),
        Subject::Artemis => Known { changes: "", duplicates_after: &["kill", "cut", "acknowledge"] },
        Subject::ArtemisBridge => Known { changes: "property-added", duplicates_after: &["kill"] },
        Subject::ClassicBridge => Known { changes: "string-property-changed", duplicates_after: &["kill"] },
    }
}

/// Gives each result that is not the known one.
pub fn print_table() -> Vec<String> {
    let mut surprises = Vec::new();
    println!("| Provider | Corpus | Fidelity | Delivery |\n|---|---|---|---|");
    for &subject in Subject::ALL {
        let (broker, name) = match subject.start() {
            Ok(started) => started,
            Err(reason) => {
                println!("| {subject} | skipped: {reason} | skipped | skipped |");
                continue;
            }
        };
        let provider = || provider_named(&name, None, Limits::DEFAULT).expect("the name should be sound");
        let corpus = Suite::new().provider(provider()).timeout(TIMEOUT).run();
        if corpus.conforms(true) != Some(true) {
            let report = Terminal::default().render(&corpus.clone().into());
            surprises.push(format!("\n{subject} does not carry the corpus:\n{report}"));
        }
        let verified = Verification::new(provider()).switch(switch(broker)).timeout(TIMEOUT).run();
        surprises.extend(known(subject).surprise(&subject.to_string(), &verified));
        let (fidelity, delivery) =
            (verified.fidelity.unwrap_or_default(), verified.delivery.unwrap_or_default());
        let Summary { passed, warned, failed, errored, skipped, .. } = corpus.summary;
        let cases = [
            ("passed", passed),
            ("warned", warned),
            ("failed", failed),
            ("errored", errored),
            ("skipped", skipped),
        ];
        let cases = cell(cases.map(|(name, count)| (name, count as u64)));
        println!(
            "| {subject} | {cases} | {} | {} |",
            cell(fidelity.summary.counts()),
            cell(delivery.summary.counts())
        );
    }
    surprises
}

fn switch(broker: Server) -> Switch {
    let action = |act: fn(&Server)| {
        let broker = broker.clone();
        move || {
            act(&broker);
            Ok(())
        }
    };
    Switch::new(action(Server::kill), action(Server::restart))
}
