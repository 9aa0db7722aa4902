//! Puts `sjms load` beside other generators, in messages for each second of the generator's processor time.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use sjmsmdl::SoapVersion;
use testkit::{JavaBroker, RabbitMq};

use crate::program::Running;
use crate::target::Target;
use crate::{Printed, median};

/// Users, threads, or messages that await their confirm.
const AT_ONCE: &str = "100";
const ROUNDS: usize = 3;
const ROUND: Duration = Duration::from_secs(4);
const WARM_JVM: Duration = Duration::from_secs(40);
const WARM_SJMS: Duration = Duration::from_secs(3);

pub fn print_tables(sjms: &str) -> Printed {
    let scratch = tempfile::tempdir()?;
    let bench = Bench { sjms, folder: scratch.path() };
    println!("| Broker | Exchange | Body | Generator | Messages a second | a CPU-second | Ratio | Peak MB |");
    println!("|---|---|--:|---|--:|--:|--:|--:|");
    bench.against_cxf()?;
    let rabbit = RabbitMq::start();
    bench.against_perf_test(&rabbit.url())?;
    let ours =
        measure(&rabbit.url(), WARM_SJMS, |queue| bench.ours(&rabbit.url(), queue, 1_000, "", AT_ONCE, "0"))?;
    print_row("RabbitMQ | request-response | 1 KB | sjms", ours, None);
    bench.print_memory(&rabbit.url())
}

const ONE_WAY: &str = "one-way = true";
const CHECKED: &str = r#"checks = { "/*/*/*/@id" = "{{ pass }}" }"#;

struct Bench<'a> {
    sjms: &'a str,
    folder: &'a Path,
}

impl Bench<'_> {
    fn against_perf_test(&self, url: &str) -> Printed {
        for size in [1_000, 100_000] {
            let theirs = measure(url, WARM_JVM, |queue| {
                let mut java = java("perf-test", "com.rabbitmq.perf.PerfTest");
                java.args([
                    "--uri",
                    url,
                    "--producers",
                    "1",
                    "--consumers",
                    "0",
                    "--predeclared",
                    "--confirm",
                    AT_ONCE,
                ]);
                java.args(["--exchange", "amq.default", "--routing-key", queue, "--size", &size.to_string()]);
                java.args(["--flag", "persistent", "--flag", "mandatory"]);
                Ok(java)
            })?;
            let ours = measure(url, WARM_SJMS, |queue| self.ours(url, queue, size, ONE_WAY, AT_ONCE, "0"))?;
            print_row(&format!("RabbitMQ | one-way | {} KB | PerfTest", size / 1_000), theirs, None);
            print_row(" | | | sjms", ours, Some(theirs));
        }
        Ok(())
    }

    fn against_cxf(&self) -> Printed {
        let (broker, file) = (JavaBroker::artemis(), self.folder.join("payload.xml"));
        for size in [1_000, 100_000] {
            fs::write(&file, payload(size, "1"))?;
            let theirs = measure(&broker.url(), WARM_JVM, |queue| {
                let mut java = java("cxf-load", "sjms.load.CxfLoad");
                java.args([format!("tcp://127.0.0.1:{}", broker.port), format!("jms:queue:{queue}")])
                    .arg(&file)
                    .arg(AT_ONCE);
                Ok(java)
            })?;
            print_row(&format!("Artemis | request-response | {} KB | CXF", size / 1_000), theirs, None);
            for (name, reply) in [("sjms", ""), ("sjms, with an XPath check", CHECKED)] {
                let ours = measure(&broker.url(), WARM_SJMS, |queue| {
                    self.ours(&broker.url(), queue, size, reply, AT_ONCE, "0")
                })?;
                print_row(&format!(" | | | {name}"), ours, Some(theirs));
            }
        }
        Ok(())
    }

    fn print_memory(&self, url: &str) -> Printed {
        println!("\n| Users | Think, s | Peak MB after 10 s | 30 s | 60 s |\n|--:|--:|--:|--:|--:|");
        for (users, think) in [("5000", "0"), ("5000", "2"), ("50000", "20")] {
            let target = Target::start(url)?;
            let mut generator =
                Running::start(self.ours(url, &target.queue.name, 1_000, CHECKED, users, think)?)?;
            print!("| {users} | {think} |");
            for seconds in [10, 20, 30] {
                sleep(Duration::from_secs(seconds));
                print!(" {:.0} |", generator.used()?.1);
            }
            println!();
        }
        Ok(())
    }

    fn ours(
        &self,
        url: &str,
        queue: &str,
        size: usize,
        reply: &str,
        users: &str,
        think: &str,
    ) -> Result<Command, Box<dyn Error>> {
        let (plan, request) = (self.folder.join("plan.toml"), payload(size, "{{ pass }}"));
        let action =
            format!("[actions.order]\naddress = 'jms:queue:{queue}'\nrequest = '{request}'\n{reply}");
        let actor = format!("[actors.user]\nactions = ['order']\nthink = {think}");
        fs::write(&plan, format!("{action}\n{actor}\n[[stages]]\nusers = {users}\nseconds = 120"))?;
        let mut command = Command::new(self.sjms);
        command.arg("load").arg(plan).args(["--provider", url]);
        Ok(command)
    }
}

/// An order that has this size in its envelope.
fn payload(size: usize, id: &str) -> String {
    let item =
        |number| format!(r#"<item sku="S-{number:05}" quantity="2"><name>Hose, reinforced</name></item>"#);
    let order = |content: &str, id| format!(r#"<order xmlns="urn:example:shop" id="{id}">{content}</order>"#);
    let room = size - SoapVersion::Soap11.wrap(&order("", "10000")).len();
    let items = String::from_iter((0..room / item(0).len()).map(item));
    order(&(" ".repeat(room - items.len()) + &items), id)
}

fn java(module: &str, class: &str) -> Command {
    let (mut java, built) =
        (Command::new("java"), format!("{}/../java/{module}/target", env!("CARGO_MANIFEST_DIR")));
    java.args(["-XX:+UseSerialGC", "-cp", &format!("{built}/classes:{built}/lib/*"), class]);
    java
}

/// Messages a second, messages a CPU-second, and peak megabytes.
type Figures = [f64; 3];

fn measure(
    provider: &str,
    warm_up: Duration,
    command: impl FnOnce(&str) -> Result<Command, Box<dyn Error>>,
) -> Result<Figures, Box<dyn Error>> {
    let mut target = Target::start(provider)?;
    let mut generator = Running::start(command(&target.queue.name)?)?;
    let mut seconds = Vec::new();
    for pause in [warm_up].into_iter().chain([ROUND; ROUNDS]) {
        sleep(pause);
        seconds.push((generator.used()?.0, std::time::Instant::now()));
        target.mark()?;
    }
    let megabytes = generator.used()?.1;
    drop(generator);
    let counts = seconds.iter().map(|_| target.count()).collect::<Result<Vec<_>, _>>()?;
    let rounds = counts.windows(2).zip(seconds.windows(2)).map(|(counts, seconds)| {
        let messages = (counts[1] - counts[0]) as f64;
        (messages / (seconds[1].1 - seconds[0].1).as_secs_f64(), messages / (seconds[1].0 - seconds[0].0))
    });
    let (by_clock, by_processor) = rounds.unzip();
    Ok([median(by_clock), median(by_processor), megabytes])
}

fn print_row(start: &str, [by_clock, by_processor, megabytes]: Figures, peer: Option<Figures>) {
    let ratio = peer.map(|peer| format!("{:.1}", by_processor / peer[1])).unwrap_or_default();
    println!("| {start} | {by_clock:.0} | {by_processor:.0} | {ratio} | {megabytes:.0} |");
}
