//! Keeps the table in docs/rules.md equal to the one in the code.

use std::path::Path;

use sjmsmdl::rules::{self, Duty};

#[test]
fn the_manual_lists_every_rule() {
    let row = |rule: &&sjmsmdl::Rule| {
        let fault = match (rule.subcode, rule.duty) {
            (Some(subcode), Duty::Fault) => format!("`{subcode}`"),
            (Some(subcode), _) => format!("may be `{subcode}`"),
            (None, Duty::Refuse) => "not processed".into(),
            (None, _) => String::new(),
        };
        let source =
            [Some(rule.section), rule.assertion].into_iter().flatten().collect::<Vec<_>>().join("; ");
        format!(
            "| `{}` | {} | {} | {} | {source} | {} | {fault} |\n",
            rule.name, rule.level, rule.party, rule.summary, rule.basis
        )
    };
    let rows: String = rules::ALL.iter().map(row).collect();
    let page =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/rules.md")).unwrap();
    assert!(
        page.replace("\r\n", "\n").ends_with(&format!("---|\n{rows}")),
        "docs/rules.md must end with these rows:\n{rows}"
    );
}
