//! `sjms parser`.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn it_answers_each_line_and_outlives_bad_ones() {
    let message: Value = serde_json::from_str(MESSAGE).unwrap();
    let questions = [
        json!({"message": message}),
        json!("nonsense"),
        json!({"message": message, "case": PRIORITY_CASE}),
        json!({"message": message, "case": "cases/mine"}),
        json!({"message": message, "expected": "<request><type>bytes</type></request>"}),
        json!({"message": message, "case": "headers/priority-form-uri"}),
        json!({"message": {"type": "map"}, "case": PRIORITY_CASE}),
    ];
    let input: String = questions.iter().map(|question| format!("{question}\r\n\r\n")).collect();
    let output = Scratch::with_copies(PRIORITY_CASE, &["mine"]).sjms_reading(&["parser"], &input).exits(0);
    let answers: Vec<Value> = output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();

    assert!(answers[0]["sjmsmdl"].as_str().unwrap().starts_with("<request"));
    assert_eq!(
        [&answers[0]["conforms"], &answers[0]["findings"], &answers[0]["differences"]],
        [&json!(true), &json!([]), &json!(null)]
    );
    assert!(answers[1]["error"].is_string());
    assert_eq!(
        answers[2]["differences"][0],
        json!({"path": "JMSPriority", "expected": "int 8", "got": "int 4", "line": 4})
    );
    assert_eq!(answers[3], answers[2]);
    assert_eq!(answers[4]["differences"], json!([]));
    assert!(answers[5]["error"].as_str().unwrap().contains(PRIORITY_CASE));
    assert!(answers[6]["error"].as_str().unwrap().contains("describes no one-way message"));
}
