//! `sjms load`, and `sjms report` on its results.

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use testkit::RabbitMq;

use crate::support::*;

const PLAN: &str = r#"[stand-in]
[tables]
items = { file = "items.csv" }
[actions.order]
address = "jms:queue:orders"
request = "<order>{{ items.sku }}</order>"
checks = { "//order" = "{{ items.sku }}" }
[actors.buyer]
think = 0.01
actions = ["order"]
[[stages]]
rate = 100
seconds = 0.2
[[thresholds]]
p99-ms = 20000
"#;

fn with_plan() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("plan.toml", PLAN);
    scratch.write("items.csv", "sku\n1\nS-2\n");
    scratch
}

fn start(scratch: &Scratch, options: &[&str]) -> Child {
    scratch.command(&[&["load", "plan.toml", "--timeout", "30"], options].concat()).spawn().unwrap()
}

fn end(child: Child) -> Output {
    child.wait_with_output().unwrap().into()
}

fn saved(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_str(&scratch.read(name)).unwrap()
}

#[test]
fn a_bad_plan_is_refused_with_its_line_before_any_broker_is_tried() {
    let burst = "burst = '.'";
    for (old, new, lines_off, cause) in [
        ("think =", "thnik =", 0, "unknown field `thnik`"),
        ("0.01", "[2, 1]", 0, "think is a number of seconds"),
        ("[\"order\"]", "[\"ordr\"]", 0, "did you mean \"order\"?"),
        ("jms:queue:orders", "jms:queue:orders?priority=11", 0, "priority must be 0 to 9"),
        ("jms:queue:orders", "orders.wsdl", 0, "cannot read orders.wsdl"),
        ("{{ items.sku }}</", "{{ items.sku </", 0, "the request: syntax error"),
        (
            "{{ items.sku }}</",
            "{{ item.sku }}</",
            -2,
            "order: unknown table \"item\"; did you mean \"items\"?",
        ),
        ("{{ items.sku }}</", "{{ sku }}</", -2, "unknown value \"sku\""),
        ("{{ items.sku }}</", "{{ items.sku | int }}</", -2, "with row 2 of the data"),
        ("{{ items.sku }}</", "{{ items.sku * 3 }}</", -2, "is text, and is used as a number"),
        ("[actors", "[actions.idle]\naddress = 'jms:queue:q'\n[actors", 0, "no burst sends it"),
        ("rate = 100", "rate = '100'", 0, "expected a number"),
        ("</order>", "</oder>", -2, "the request, once filled"),
        ("request =", "# request =", -2, "it has no request"),
        ("\"//order\"", "\"//s:order\"", 0, "a prefix is not declared in [namespaces]"),
        ("\"//order\"", "\"//order[$who]\"", -3, "unknown value \"who\""),
        ("checks", "one-way = true\nchecks", -3, "a one-way action has no reply"),
        ("items.csv", "none.csv", 0, "cannot read none.csv"),
        ("rate = 100", "rate = 100\nusers = 5", -1, "a stage has users and seconds"),
        ("rate = 100", "users = 0", -1, "give from 1 to"),
        ("seconds = 0.2", "seconds = -1", 0, "give a number of seconds"),
        ("rate = 100\nseconds = 0.2", burst, -1, "line 1: "),
        ("p99-ms", "p99ms", -1, "did you mean \"p99-ms\"?"),
        ("p99-ms", "stage = 2\np99-ms", -1, "the stages have the numbers 1 to 1"),
        ("20000", "'2 s'", -1, "p99-ms is a number"),
    ] {
        let scratch = with_plan();
        let line = scratch.edit("plan.toml", old, new).saturating_add_signed(lines_off);
        let refusal = scratch.sjms(&["load", "plan.toml", "--provider", "exec:touch tried"]);
        refusal.exits(2).says(&format!("plan.toml: line {line}: ")).says(cause);
        assert!(!scratch.path("tried").exists());
    }
}

#[test]
fn the_null_provider_never_stands_in_unasked() {
    let scratch = with_plan();
    scratch.edit("plan.toml", "[stand-in]", "");
    scratch.sjms(&["load", "plan.toml"]).exits(2).says("name the broker");
}

#[test]
fn every_report_comes_from_the_saved_result() {
    let scratch = with_plan();
    scratch.write(
        "plan.toml",
        PLAN.replace("actions.order", "actions.'=<b>'").replace("[\"order\"]", "['=<b>']"),
    );
    scratch.edit("plan.toml", "[[thr", "[[stages]]\nusers = 2\nseconds = 0.2\n[[thr");
    let outputs = ["r.json", "r.csv", "r.html", "r.xml"].map(|name| ["--output", name]).concat();
    let printed =
        end(start(&scratch, &outputs)).exits(0).says("a stand-in as service").says("of a target of 100").out;
    assert_eq!(scratch.sjms(&["report", "r.json"]).exits(0).out, printed);
    for (format, file) in [("json", "r.json"), ("csv", "r.csv"), ("html", "r.html"), ("junit", "r.xml")] {
        assert_eq!(scratch.sjms(&["report", "r.json", "--format", format]).out, scratch.read(file));
    }
    let (json, page) = (saved(&scratch, "r.json"), scratch.read("r.html"));
    assert_eq!((&json["summary"]["ok"], &json["summary"]["failed"]), (&json["summary"]["sent"], &json!(0)));
    assert!(scratch.read("r.csv").lines().nth(1).unwrap().contains(",'=<b>,"));
    assert!(page.matches("<svg").count() == 4 && page.contains("=&lt;b&gt;") && !page.contains("<b>"));
    assert!(
        scratch.read("r.xml").contains(r#"tests="2" skipped="0" failures="0" errors="0""#),
        "{}",
        scratch.read("r.xml")
    );
    scratch.sjms(&["run", "--format", "csv"]).exits(2).says("only a load test");
}

#[test]
fn generators_are_merged_and_builds_compared() {
    let scratch = with_plan();
    let at = (chrono::Utc::now() + Duration::from_secs(3)).to_rfc3339();
    let both = ["a.json", "b.json"].map(|name| start(&scratch, &["--start-at", &at, "--output", name]));
    both.into_iter().for_each(|generator| drop(end(generator).exits(0)));
    let merged = scratch.sjms(&["report", "--merge", "a.json", "b.json", "--format", "json"]).exits(0).json();
    assert_eq!(
        (&merged["summary"]["ok"], &merged["stages"][0]["shape"]),
        (&json!(40), &json!({"rate": 200.0}))
    );
    let slices = merged["timeline"]["slices"].as_array().unwrap();
    assert_eq!(slices.iter().map(|slice| slice["ok"].as_u64().unwrap()).sum::<u64>(), 40);
    let longest = |result: &Value| result["stages"][0]["actions"][0]["from_send"]["max_ms"].as_f64().unwrap();
    assert_eq!(
        longest(&merged),
        longest(&saved(&scratch, "a.json")).max(longest(&saved(&scratch, "b.json")))
    );
    scratch.sjms(&["report", "--merge", "a.json", "a.json"]).exits(2).says("counted already");

    sleep(Duration::from_secs(1));
    scratch.edit("plan.toml", "[stand-in]", "[stand-in]\ndelay = 0.5");
    end(start(&scratch, &["--output", "slow.json"])).exits(0);
    scratch
        .sjms(&["report", "--merge", "a.json", "slow.json"])
        .exits(2)
        .says("did not load the service together");
    let compared = scratch.sjms(&["report", "a.json", "slow.json"]).exits(0).out;
    assert!(compared.lines().any(|line| line.contains("p50-ms") && line.contains(" +")), "{compared}");
    scratch.sjms(&["report", "a.json", "slow.json", "--format", "html"]).says("p99, run 2");
    scratch.write(
        "long.json",
        scratch.read("b.json").replace("\"planned_seconds\": 0.2", "\"planned_seconds\": 3.0"),
    );
    scratch.sjms(&["report", "--merge", "a.json", "long.json"]).exits(2).says("another length");
    scratch.write("run.json", scratch.sjms(&["run", "--filter", PRIORITY_CASE, "--format", "json"]).out);
    scratch.sjms(&["report", "a.json", "run.json"]).exits(2).says("different commands");
}

#[test]
fn ctrl_c_still_writes_the_results() {
    let scratch = with_plan();
    scratch.edit("plan.toml", "seconds = 0.2", "seconds = 600");
    let generator = start(&scratch, &["--output", "r.json"]);
    sleep(Duration::from_secs(3));
    Command::new("kill").args(["-INT", &generator.id().to_string()]).status().unwrap();
    end(generator).exits(3).says("cut short after");
    let result = saved(&scratch, "r.json");
    assert!(
        result["interrupted"] == true && result["summary"]["ok"].as_u64() > Some(0),
        "{}",
        result["summary"]
    );
    assert!(result["stages"][0]["seconds"].as_f64() < Some(60.0));
}

/// In kilobytes.
fn peak_memory(process: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn five_thousand_users_on_a_broker_that_is_then_lost() {
    let (scratch, broker) = (with_plan(), RabbitMq::start());
    let url = broker.url();
    scratch.edit("plan.toml", "[stand-in]", "");
    end(start(&scratch, &["--provider", &url])).exits(3).says("no such destination: queue://orders");

    scratch.write("plan.toml", PLAN.replace("rate = 100\nseconds = 0.2", "users = 5000\nseconds = 600"));
    scratch.edit("plan.toml", "0.01", "[5, 15]");
    let generator = start(&scratch, &["--provider", &url, "--output", "r.json"]);
    sleep(Duration::from_secs(20));
    let kilobytes = peak_memory(&generator);
    broker.kill();
    end(generator).exits(3).says("lost the broker").hides("guest:guest");
    let summary = &saved(&scratch, "r.json")["summary"];
    assert!(summary["ok"].as_u64() > Some(5_000) && summary["failed"] == 0, "{summary}");
    assert!(kilobytes < 97_000, "{kilobytes} KiB");
}
