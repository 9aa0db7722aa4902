//! Times `sjms explore` on the example shop, with its model as it is and with wider bounds.

use std::process::Command;

use crate::Printed;
use crate::program::once;

const SHOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/shop");

/// More books and orders.
const WIDER: [(&str, &str); 2] =
    [("<= 2 and orders < 2", "<= 8 and orders < 3"), ("order = [1, 2]", "order = [1, 2, 3]")];

pub fn print_table(sjms: &str) -> Printed {
    let scratch = tempfile::tempdir()?;
    let [model, result] = ["model.toml", "result.json"].map(|name| scratch.path().join(name));
    let example = std::fs::read_to_string(format!("{SHOP}/model.toml"))?
        .replace("adapter = \"", &format!("adapter = \"cd '{SHOP}'; "));
    let wider = WIDER.iter().fold(example.clone(), |text, (old, new)| text.replace(old, new));
    println!(
        "| Model | States | Transitions | Scenarios | Steps | Requests | Generate, s | In all, s | Peak MB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, text) in [("The shop", example), ("With wider bounds", wider)] {
        std::fs::write(&model, text)?;
        let (generating, _) = once(Command::new(sjms).arg("explore").arg(&model).arg("--list"))?;
        let (seconds, megabytes) =
            once(Command::new(sjms).arg("explore").arg(&model).arg("--output").arg(&result))?;
        let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(&result)?)?;
        let counts = [
            "/coverage/states/of",
            "/coverage/transitions/of",
            "/summary/scenarios",
            "/summary/steps",
            "/requests",
        ];
        let counts = counts.map(|path| saved.pointer(path).unwrap_or_default().to_string()).join(" | ");
        println!("| {name} | {counts} | {generating:.2} | {seconds:.1} | {megabytes:.0} |");
    }
    Ok(())
}
