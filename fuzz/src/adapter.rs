use serde_json::json;

pub fn seeds() -> Vec<Vec<u8>> {
    let message = json!({
        "type": "bytes", "headers": { "JMSReplyTo": "temp-queue://r" }, "properties": { "a": { "int": 1 } }, "body": { "base64": "PGEvPg==" },
    });
    let payload =
        json!({ "envelope": "<a/>", "attachments": [{ "id": "1", "contentType": "a/b", "base64": "AA==" }] });
    let lines = [
        json!({ "op": "hello", "protocol": 1, "name": "n", "version": "1", "roles": ["client"], "features": ["gzip"], "jndi": { "factory": "f", "url": "u" } }),
        json!({ "op": "resolve", "case": "c", "id": 1, "name": "q", "environment": { "a": "b" } }),
        json!({ "op": "create", "case": "c", "id": 1, "kind": "temp-queue" }),
        json!({ "op": "receive", "case": "c", "id": "x", "from": "topic://t" }),
        json!({ "op": "send", "case": "c", "id": 1, "to": "queue://q", "message": message, "options": { "deliveryMode": 1, "timeToLive": 5 } }),
        json!({ "op": "deliver", "case": "c", "id": 1, "payload": payload }),
        json!({ "op": "done", "case": "c", "error": { "kind": "refused", "reason": "r", "subcode": "missingContentType" } }),
        json!({ "op": "reply", "id": 1, "value": message }),
        json!({ "op": "reply", "id": 1, "error": { "kind": "unavailable", "reason": "amqp://u:p@h" } }),
    ];
    lines.map(|line| line.to_string().into_bytes()).into()
}

/// Any line is understood or refused, with no panic.
pub fn check(input: &[u8]) -> bool {
    sjms::is_adapter_line(input, "c")
}
