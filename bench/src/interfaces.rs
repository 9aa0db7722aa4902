//! Times each way in which a message reaches the parser, on bodies of every shape.

use std::error::Error;
use std::fs;
use std::process::Command;

use serde_json::json;
use sjmsmdl::MessageFile;

use crate::pipeline::Pipeline;
use crate::program::{measure, measure_reading};
use crate::shapes::Shape;

pub fn print_table(sjms: &str, class_path: &str) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [body, file, question] =
        ["body", "message.json", "question.json"].map(|name| folder.path().join(name));
    println!("One message, in milliseconds; for a command, also its peak memory in MB\n");
    println!("| Body | Rust API | Java kit | check message | MB | describe message | MB | parser | MB |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for shape in Shape::orders().into_iter().chain(Shape::unusual()).chain(Shape::multipart()) {
        let message = shape.message();
        let as_json = MessageFile::json(&message);
        fs::write(&body, message.body.data().ok_or("no body")?)?;
        fs::write(&file, as_json.to_string())?;
        fs::write(&question, json!({ "message": as_json }).to_string())?;

        // `parser` exits with 0 even when it refuses a question.
        let answer = Command::new(sjms).arg("parser").stdin(fs::File::open(&question)?).output()?.stdout;
        if !answer.ends_with(b"\"conforms\":true,\"findings\":[],\"differences\":null}\n") {
            return Err(format!("sjms parser does not pass {}", shape.name).into());
        }
        let api = 1e3 / Pipeline::new(&shape, &shape.payload.envelope)?.rate(1.0);
        let labels =
            ["SOAPJMS_contentType", "SOAPJMS_contentEncoding"].map(|name| message.properties.string(name));
        let mut kit = Command::new("java");
        kit.args(["-cp", class_path, "Kit", sjms])
            .arg(&body)
            .args(labels.iter().flatten().map(|label| &**label));
        let kit: f64 =
            String::from_utf8(kit.output()?.stdout)?.trim().parse().map_err(|_| format!("{kit:?} failed"))?;
        print!("| {} | {} | {} |", shape.name, rounded(api), rounded(kit));
        for (seconds, megabytes) in [
            measure(Command::new(sjms).args(["check", "message"]).arg(&file))?,
            measure(Command::new(sjms).args(["describe", "message"]).arg(&file))?,
            measure_reading(Command::new(sjms).arg("parser"), &question)?,
        ] {
            print!(" {:.0} | {megabytes:.0} |", seconds * 1e3);
        }
        println!();
    }
    Ok(())
}

/// With two figures that count, or all before the point.
fn rounded(number: f64) -> String {
    format!("{number:.*}", (1.0 - number.log10().floor()).max(0.0) as usize)
}
