//! Times the whole program on the corpus, and on ten copies of it.

use std::error::Error;
use std::process::Command;

use testkit::RabbitMq;

use crate::program::{measure, once};

pub fn print_table(sjms: &str) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for copy in 0..10 {
        once(Command::new(sjms).arg("export").arg(folder.path().join(copy.to_string())))?;
    }
    let cases = String::from_utf8(Command::new(sjms).arg("list").output()?.stdout)?.lines().count();
    let broker = RabbitMq::start();

    println!("`sjms run`, from start to exit\n");
    println!("| Provider | Cases | Seconds | Peak memory, MB |");
    println!("|---|--:|--:|--:|");
    for (name, provider) in [("null", "null".into()), ("RabbitMQ", broker.url())] {
        for (copies, directory) in [(1, None), (10, Some(folder.path()))] {
            let (seconds, megabytes) =
                measure(Command::new(sjms).args(["run", "--provider", &provider]).args(directory))?;
            println!("| {name} | {} | {seconds:.2} | {megabytes:.0} |", cases * copies);
        }
    }
    Ok(())
}
