//! Times the commands that work on cases, and those that work on a live broker.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use testkit::RabbitMq;

use crate::envelopes::order;
use crate::program::{measure, once};

pub fn print_tables(sjms: &str) -> Result<(), Box<dyn Error>> {
    let (folder, broker) = (tempfile::tempdir()?, RabbitMq::start());
    print_corpus(sjms, folder.path(), &broker.url())?;
    println!();
    print_live(sjms, folder.path(), &broker)
}

fn print_corpus(sjms: &str, folder: &Path, broker: &str) -> Result<(), Box<dyn Error>> {
    let [copies, small, large] = ["copies", "small.json", "large.json"].map(|name| folder.join(name));
    let export = |copy: usize| once(Command::new(sjms).arg("export").arg(copies.join(copy.to_string())));
    let exports = (0..10).map(export).collect::<Result<Vec<_>, _>>()?;
    once(Command::new(sjms).args(["run", "--output"]).arg(&small))?;
    once(Command::new(sjms).args(["run", "--output"]).args([&large, &copies]))?;

    println!("From start to exit, on the built-in corpus and on ten copies of it\n");
    println!("| Command | Seconds | Peak MB | Tenfold, seconds | Peak MB |\n|---|--:|--:|--:|--:|");
    let print = |name: &str, figures: &[(f64, f64)]| {
        let cells = figures.iter().map(|(seconds, megabytes)| format!(" {seconds:.2} | {megabytes:.0} |"));
        println!("| {name} |{}{}", String::from_iter(cells), " | |".repeat(2 - figures.len()));
    };
    let on_cases = [
        ("run", &["run"][..]),
        ("run, on RabbitMQ", &["run", "--provider", broker]),
        ("list", &["list"]),
        ("check cases", &["check", "cases"]),
    ];
    for (name, words) in on_cases {
        print(
            name,
            &[
                measure(Command::new(sjms).args(words))?,
                measure(Command::new(sjms).args(words).arg(&copies))?,
            ],
        );
    }
    for format in ["text", "junit", "html"] {
        let report = |file| measure(Command::new(sjms).args(["report", "--format", format]).arg(file));
        print(&format!("report, as {format}"), &[report(&small)?, report(&large)?]);
    }
    print("selftest", &[once(Command::new(sjms).arg("selftest"))?]);
    print("export", &exports[9..]);
    print("new", &[once(Command::new(sjms).arg("new").arg(folder.join("new")))?]);
    print("rules", &[measure(Command::new(sjms).arg("rules"))?]);
    let longest =
        (0..4_000).fold(String::from("jms:jndi:q?a=1"), |uri, number| uri + &format!("&jndi-p{number}=1"));
    print("check uri, of 4,000 parameters", &[measure(Command::new(sjms).args(["check", "uri", &longest]))?]);
    Ok(())
}

fn print_live(sjms: &str, folder: &Path, broker: &RabbitMq) -> Result<(), Box<dyn Error>> {
    let (request, target) = (folder.join("request.xml"), ["jms:topic:orders", "--provider", &broker.url()]);
    let mut server =
        Command::new(sjms).arg("serve").args(target).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    // It says when it is ready.
    let mut said = BufReader::new(server.stderr.take().ok_or("no output")?);
    let mut print = || -> Result<(), Box<dyn Error>> {
        said.read_line(&mut String::new())?;
        println!("Against `sjms serve` on RabbitMQ, from start to exit\n");
        println!("| Command | Request | Seconds | Peak MB |\n|---|---|--:|--:|");
        for (words, label, size) in [
            (&["call"][..], "1 KB", 1_000),
            (&["call"], "1 MB", 1_000_000),
            (&["call"], "10 MB", 10_000_000),
            (&["probe", "--yes"], "1 KB", 1_000),
            (&["probe", "--yes"], "100 KB", 100_000),
        ] {
            fs::write(&request, order(size))?;
            let (seconds, megabytes) = measure(Command::new(sjms).args(words).args(target).arg(&request))?;
            println!("| {} | {label} | {seconds:.2} | {megabytes:.0} |", words[0]);
        }
        Ok(())
    };
    let printed = print();
    server.kill().and_then(|()| server.wait())?;
    printed
}
