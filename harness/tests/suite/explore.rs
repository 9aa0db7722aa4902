//! `sjms explore` on the example shop, and on models that are wrong.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use testkit::RabbitMq;

use crate::support::*;

const MODEL: &str = "shop/model.toml";

fn with_shop() -> Scratch {
    let (scratch, examples) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples"));
    for folder in ["shop", "python"] {
        copy_directory(&examples.join(folder), &scratch.path(folder));
    }
    scratch
}

fn explore(scratch: &Scratch, errors: &str, options: &[&str]) -> Output {
    let mut command = scratch.command(&[&["explore", MODEL, "--timeout", "30"], options].concat());
    command.env("SHOP_ERRORS", errors).output().unwrap().into()
}

/// Without the start.
fn steps(failure: &Value) -> Vec<&str> {
    failure["results"].as_array().unwrap()[1..]
        .iter()
        .map(|result| result["step"].as_str().unwrap())
        .collect()
}

/// On the null provider, the test of its guide does the same.
#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn the_correct_shop_gives_no_failure_on_rabbitmq() {
    let (scratch, broker) = (with_shop(), RabbitMq::start());
    let options = ["--provider", &broker.url(), "--format", "json", "--max-failures", "1"];
    let result = explore(&scratch, "", &options).exits(0).json();
    assert_eq!(
        (&result["summary"]["failed"], &result["summary"]["scenarios"]),
        (&json!(0), &result["planned"])
    );
    for part in ["states", "transitions", "rejections"] {
        assert_eq!(result["coverage"][part]["reached"], result["coverage"][part]["of"], "{part}");
    }

    let found = explore(&scratch, "cart-in-memory", &options).exits(1).hides("guest:guest").json();
    assert_eq!(steps(&found["failures"][0])[1..], ["kill cart", "restore cart"]);
    assert_eq!(broker.queue_names(), [""; 0]);
}

#[test]
#[ignore = "takes a minute: run make test"]
fn one_model_finds_each_planted_error_and_shrinks_it() {
    let scratch = with_shop();
    for (error, shortest) in [
        ("edit-ignored", &["add", "edit"][..]),
        ("wrong-discount", &["join", "add quantity=2", "checkout"]),
        ("latest-order-only", &["add", "checkout", "pay", "add", "checkout", "pay"]),
        ("free-items", &["add", "checkout", "add"]),
        ("cart-in-memory", &["add", "kill cart", "restore cart"]),
        ("payment-swallowed", &["add", "checkout", " payment", "pay"]),
        ("one-cart", &["user 1: add", "user 2: add"]),
        ("done-twice", &["double requests to cart", "add"]),
    ] {
        let result = explore(&scratch, error, &["--format", "json", "--max-failures", "1"]).exits(1).json();
        let (failure, steps) = (&result["failures"][0], steps(&result["failures"][0]));
        let has_all = shortest.iter().all(|wanted| steps.iter().any(|step| step.contains(wanted)));
        assert!(has_all && steps.len() == shortest.len(), "{error}: {steps:?}");
        let replay = ["--replay", failure["saved_in"].as_str().unwrap()];
        explore(&scratch, error, &replay)
            .exits(1)
            .says(failure["symptom"].as_str().unwrap())
            .says("not shrunk");
        explore(&scratch, "", &replay).exits(0).says("1 scenario, 0 failed");
    }
}

#[test]
fn each_report_has_the_steps_and_the_coverage() {
    let scratch = with_shop();
    let outputs = ["r.json", "r.xml", "r.html"].map(|name| ["--output", name]).concat();
    let printed =
        explore(&scratch, "edit-ignored", &[&outputs[..], &["--max-failures", "2"]].concat()).exits(1);
    let printed = printed
        .says("rerun: sjms explore shop/model.toml --timeout 30 --replay sjms-failures/edit/scenario.toml")
        .out;
    assert_eq!(scratch.sjms(&["report", "r.json"]).exits(1).out, printed);
    assert!(regex::Regex::new(r"view: //@books +0 +1 +WRONG").unwrap().is_match(&printed), "{printed}");
    for report in [printed, scratch.read("r.xml"), scratch.read("r.html")] {
        for words in [
            "view: //@books, after edit",
            "edit quantity=0",
            "expected",
            "and by 1 more",
            " of 1366 transitions",
        ] {
            assert!(report.contains(words), "{words} is not in\n{report}");
        }
    }
}

#[test]
fn the_seed_decides_the_scenarios_and_all_kinds_are_there() {
    let scratch = with_shop();
    let [first, again, other] =
        ["1", "1", "2"].map(|seed| explore(&scratch, "", &["--list", "--seed", seed]).exits(0).out);
    assert!(first == again && first != other);
    for pattern in [
        "repeat/.*: join, join\n",
        r"stale/.*checkout, add quantity=1 \(stale\)\n",
        "rejection/1: edit quantity=0, edit quantity=2, checkout, pay, download order=1, download order=2\n",
        "overlap/.*user 1: .*user 2: .*user 1: ",
        "tour/.*add quantity=1, kill cart, restore cart, .*checkout",
        "tour/.*lose requests to payment, pay",
    ] {
        assert!(regex::Regex::new(pattern).unwrap().is_match(&first), "{pattern}");
    }
}

#[test]
fn a_named_scenario_finds_its_own_way_to_its_start_and_its_postcondition() {
    let scratch = with_shop();
    let named = r#"
        [scenarios.restart]
        start = { member = true, books = 2 }
        steps = [{ kill = "cart" }, { restore = "cart" }, "checkout"]
        postcondition = "due == 36"
        [scenarios.goal]
        start = { due = 20 }
        postcondition = "orders == 1 and not waiting"
    "#;
    scratch.write("named.toml", named);
    scratch.write(MODEL, scratch.read(MODEL) + named);
    explore(&scratch, "", &["--list"])
        .says("named/restart: join, add quantity=2, kill cart, restore cart, checkout\n")
        .says("named/goal: add quantity=1, checkout, pay, download order=1\n");
    explore(&scratch, "", &["--replay", "named.toml", "--verbose"])
        .exits(0)
        .says("PASS named/goal")
        .says("2 scenarios");
    explore(&scratch, "wrong-discount", &["--replay", "named.toml"]).exits(1).says("named/restart");
}

#[test]
fn a_model_that_is_too_large_is_refused_or_sampled() {
    let scratch = with_shop();
    explore(&scratch, "", &["--max-transitions", "1000"])
        .exits(2)
        .says("limit of 1000 (max-transitions)")
        .says("--sample");
    scratch.edit(MODEL, "bound =", "# bound =");
    let limit = ["--max-transitions", "3000", "--sample", "3"];
    explore(&scratch, "", &limit).exits(0).says("3 scenarios, 0 failed").says("too large to count");
    scratch.write(
        "count.toml",
        "variables.n = 0\n[actions.up]\naddress = 'jms:queue:q'\nrequest = '<a/>'\neffect.n = 'n + 1'",
    );
    scratch.sjms(&["explore", "count.toml"]).exits(2).says("more than 200 steps from the start");
    scratch.edit("count.toml", "n + 1", "[n, n]");
    scratch.sjms(&["explore", "count.toml"]).exits(2).says("line 5: the effect on n: it grows past");
}

#[test]
fn a_bad_model_is_refused_with_its_line_before_anything_starts() {
    let scenario = |lines: &str| format!("[scenarios.s]\n{lines}\n[variables]");
    for (old, new, lines_off, cause) in [
        ("when = \"not member\"", "wen = \"not member\"", 0, "did you mean \"when\"?"),
        ("not member", "not membre", 0, "when: unknown name \"membre\"; did you mean \"member\"?"),
        ("not member", "not member and", 0, "when: syntax error"),
        ("not member", "books", 0, "when: it must give true or false"),
        ("not member", "books > 7", -3, "that one user can reach can join be done"),
        ("not member", "services.crat == 'up'", 0, "unknown service \"crat\""),
        ("{ member = true }", "{ members = true }", 0, "unknown variable \"members\""),
        ("\"orders + 1\"", "\"orders + waiting[1]\"", 0, "the effect on orders: "),
        ("{{ before.due }}", "{{ before.dew }}", -6, "pay: the check of //@charged: undefined value"),
        ("{{ order }}", "{{ number }}", -2, "download: unknown name \"number\""),
        ("<join xmlns", "<join a xmlns", -2, "join: the request, once filled"),
        ("[\"accounts\"]", "[\"acounts\"]", 0, "unknown service \"acounts\""),
        ("{ order = [1, 2] }", "{ order = [] }", 0, "from 1 to 10000 combinations"),
        ("{ order = [1, 2] }", "{ due = [1] }", 0, "due is the name of something else too"),
        ("member = false", "user = false", 0, "user is the name of something else too"),
        ("\"kill\", \"lose\"]", "\"kill\", \"loose\"]", 0, "did you mean \"lose\"?"),
        ("\"kill\", \"double\"", "\"lose\", \"double\"", -3, "lose would strike no message"),
        ("[services.cart]", "[services.cart]\nkill = 'x'", 0, "a service has an adapter; or else"),
        ("[variables]", "[shared]\nstock = 1\n[variables]", 1, "needs an action with setup = true"),
        ("[variables]", &scenario("start = { books = 7 }"), 0, "no steps lead to its start"),
        (
            "[variables]",
            &scenario("steps = [{ restore = 'cart' }]"),
            1,
            "\"restore cart\" cannot be done at this point",
        ),
        (
            "[variables]",
            &scenario("steps = ['join']\npostcondition = 'not member'"),
            0,
            "its postcondition is false",
        ),
    ] {
        let scratch = with_shop();
        scratch.edit(MODEL, "PYTHONPATH", "touch started; PYTHONPATH");
        let line = scratch.edit(MODEL, old, new).saturating_add_signed(lines_off);
        explore(&scratch, "", &[]).exits(2).says(&format!("model.toml: line {line}: ")).says(cause);
        assert!(!scratch.path("shop/started").exists());
    }
}

#[test]
fn a_dead_adapter_or_ctrl_c_leaves_no_verdict() {
    let scratch = with_shop();
    explore(&scratch, "no-such-error", &[]).exits(3).says("the service accounts").says("SHOP_ERRORS takes");

    scratch.edit(MODEL, "PYTHONPATH", "touch started; PYTHONPATH");
    let child = scratch.command(&["explore", MODEL, "--output", "r.json"]).spawn().unwrap();
    while !scratch.path("shop/started").exists() {
        std::thread::sleep(Duration::from_millis(20));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    Output::from(child.wait_with_output().unwrap()).exits(3).says("not played");
    assert!(scratch.read("r.json").contains("\"interrupted\": true"));

    scratch.edit("shop/shop.py", "    account[\"discount\"] = 10", "    1 / 0");
    explore(&scratch, "", &[])
        .exits(3)
        .says("after start, join: the service accounts")
        .says("ZeroDivisionError");
}

const LOGIN: &str = r#"
variables = { tries = 0, day = 2030-01-31 }
services.echo = { address = "jms:queue:q", adapter = "python3 -B python/adapter.py", faults = [] }
[actions.login]
address = "jms:queue:q"
parameters.who = [{ name = "ann", password = "right-one" }, { name = "bob", password = "wrong-one" }]
request = "<login day='{{ day }}'>{{ who.name }}</login>"
bound = "tries < 1"
effect.tries = "[2][tries] / 2"
checks = { "//login" = "ann", "//@day" = "2030-01-31" }
"#;

#[test]
fn no_scenario_passes_a_bound_and_a_secret_is_replayed_without_being_shown() {
    let scratch = with_shop();
    scratch.write("m.toml", format!("{LOGIN}[scenarios.one]\nstart.tries = 1"));
    scratch.sjms(&["explore", "m.toml", "--list"]).exits(0).says("named/one: login").hides("repeat/");
    scratch.sjms(&["explore", "m.toml", "--output", "r.json"]).exits(1).says("bob").hides("-one");
    let saved = "sjms-failures/login/scenario.toml";
    assert!(!(scratch.read("r.json") + &scratch.read(saved)).contains("-one"));
    scratch.sjms(&["explore", "m.toml", "--replay", saved]).exits(1).says("bob");
    scratch.edit("m.toml", "address = \"jms:queue:q\"\n", "address = \"jms:queue:r\"\n");
    scratch
        .sjms(&["explore", "m.toml"])
        .exits(2)
        .says("line 4: no service of the model has the address of login");
}

#[test]
fn wide_or_heavy_models_are_refused_before_they_grow() {
    let (scratch, hundred) = (Scratch::new(), format!("{:?}", Vec::from_iter(0..100)));
    let model =
        "variables = { n = 0, m = 0, all = [] }\n[actions.up]\naddress = 'jms:queue:q'\nrequest = '<a/>'\n";
    for rest in [
        format!("parameters = {{ a = {hundred}, b = {hundred} }}\nbound = 'a + b == 0'\neffect.n = 'n + 1'"),
        "parameters.a = [0, 1]\neffect = { n = 'n + a', m = 'm + 1', all = '[n, m] * 300' }".into(),
    ] {
        scratch.write("m.toml", format!("{model}{rest}"));
        scratch
            .sjms(&["explore", "m.toml", "--max-transitions", "2000"])
            .exits(2)
            .says("too many combinations, or its values");
    }
}
