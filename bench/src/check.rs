//! Times `sjms check message`: from a cold start against a JVM, and on long recordings.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::envelopes::order;
use crate::program::{measure, once};

fn message(envelope: &str, headers: Value) -> Value {
    let properties = json!({
        "SOAPJMS_bindingVersion": "1.0",
        "SOAPJMS_contentType": "text/xml; charset=UTF-8",
        "SOAPJMS_requestURI": "jms:queue:orders",
    });
    json!({ "type": "bytes", "headers": headers, "properties": properties, "body": { "text": envelope } })
}

pub fn print_tables(sjms: &str, class_path: &str) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [xml, file] = ["envelope.xml", "messages.json"].map(|name| folder.path().join(name));
    let mut check = Command::new(sjms);
    check.args(["check", "message"]).arg(&file);

    println!("`sjms check message`, from start to exit\n");
    println!("| Envelope | sjms, ms | JVM, ms | Ratio |\n|---|--:|--:|--:|");
    for (name, size) in [("1 KB", 1_000), ("100 KB", 100_000)] {
        let envelope = order(size);
        fs::write(&xml, &envelope)?;
        fs::write(&file, message(&envelope, json!({})).to_string())?;
        let mut java = Command::new("java");
        java.args(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", class_path, "Baseline", "once"])
            .args([&xml, &xml]);
        let (ours, theirs) = (measure(&check)?.0, measure(&java)?.0);
        println!("| {name} | {:.1} | {:.0} | {:.0} |", ours * 1e3, theirs * 1e3, theirs / ours);
    }

    println!("\n| Recorded messages | Seconds | Peak memory, MB |\n|--:|--:|--:|");
    let envelope = order(1_000);
    for count in [10_000, 100_000, 1_000_000] {
        let mut log = BufWriter::new(File::create(&file)?);
        for number in 0..count / 2 {
            let (id, replies) = (format!("ID:{number}"), "queue://replies");
            let request =
                json!({ "JMSDestination": "queue://orders", "JMSMessageID": id, "JMSReplyTo": replies });
            let response = json!({ "JMSDestination": replies, "JMSMessageID": format!("{id}r"), "JMSCorrelationID": id });
            writeln!(log, "{}\n{}", message(&envelope, request), message(&envelope, response))?;
        }
        log.flush()?;
        let (seconds, megabytes) = once(&check)?;
        println!("| {count} | {seconds:.2} | {megabytes:.0} |");
    }
    Ok(())
}
