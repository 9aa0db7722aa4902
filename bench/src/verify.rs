//! Times the numbered stream of `sjms verify` on each provider, at two lengths.

use std::error::Error;
use std::process::Command;

use testkit::Subject;

use crate::program::once;

const LENGTHS: [u32; 2] = [100_000, 1_000_000];

pub fn print_table(sjms: &str) -> Result<(), Box<dyn Error>> {
    println!("`sjms verify --only delivery --faults none`, from start to exit\n");
    println!("| Provider | Messages | Messages a second | Peak memory, MB |");
    println!("|---|--:|--:|--:|");
    print_rows(sjms, "null", "null", &LENGTHS)?;
    for subject in Subject::ALL {
        // A million messages take minutes, so each of our own providers carries them once.
        let lengths = if matches!(subject, Subject::RabbitMq | Subject::Artemis) {
            &LENGTHS[..]
        } else {
            &LENGTHS[..1]
        };
        match subject.start() {
            Ok((_broker, provider)) => print_rows(sjms, &subject.to_string(), &provider, lengths)?,
            Err(reason) => println!("| {subject} | skipped: {reason} | | |"),
        }
    }
    Ok(())
}

fn print_rows(sjms: &str, name: &str, provider: &str, lengths: &[u32]) -> Result<(), Box<dyn Error>> {
    for &messages in lengths {
        let stream =
            ["verify", "--only", "delivery", "--faults", "none", "--messages", &messages.to_string()];
        let (seconds, megabytes) = once(Command::new(sjms).args(stream).args(["--provider", provider]))?;
        println!("| {name} | {messages} | {:.0} | {megabytes:.0} |", f64::from(messages) / seconds);
    }
    Ok(())
}
