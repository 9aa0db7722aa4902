//! `sjms.toml`, and completions.

use crate::support::*;

fn run(config: &str, more: &[&str]) -> Output {
    let scratch = Scratch::new();
    scratch.write("sjms.toml", config);
    let mut command = scratch.command(&[&["run", "--filter", "basic/plain-request-soap11"], more].concat());
    command.env("SECRET", "hush").output().unwrap().into()
}

#[test]
fn names_stand_for_providers_and_adapters_and_flags_win() {
    let config = format!(
        "\u{feff}provider = 'bad'\r\n\r\n[providers.bad]\r\nurl = 'exec:exit'\r\n[adapters]\r\nmine = {:?}",
        adapter("none")
    );
    run(&config, &[]).exits(3).says("the provider adapter did not start");
    run(&config, &["--provider", "null", "--client", "mine"]).exits(0).says("1 passed");
    run(&config, &["--provider", "bda"]).exits(2).says(r#"did you mean "bad""#);
    run(&config, &["--config", "other.toml"]).exits(2).says("other.toml");
}

#[test]
fn the_nearest_time_out_counts() {
    let config = "timeout = 0.01\n[providers.p]\nurl = 'null'\ntimeout = 0.02";
    for (more, waited) in [
        (&[][..], "60ms"),
        (&["--provider", "p"], "120ms"),
        (&["--provider", "p", "--timeout", "0.03"], "180ms"),
    ] {
        run(config, &[more, &["--client", "sleep 9"]].concat()).exits(3).says(waited);
    }
}

#[test]
fn a_mistake_is_named_and_no_secret_is_shown() {
    for (config, cause) in [
        ("timeuot = 1", r#"unknown key "timeuot"; did you mean "timeout"?"#),
        ("[Providers.a]\nurl = 'null'", r#"did you mean "providers"?"#),
        ("[providers.a]\nurl = 'null'\npassword_env = 'A'", r#"did you mean "password-env"?"#),
        ("[providers.a]\nurl = 'null'\npassword = 'hush'", "name its variable in password-env"),
        ("\n[providers.a]\nurl = amqp://u:hush@h", "sjms.toml: line 3"),
        ("[adapters]\nmine = 'x'\nprovider = 'test'", "move it above the first table"),
        ("provider = \u{201c}test\u{201d}", "only a plain quote"),
        ("provider = test", "go in quotes"),
        ("[jndi]\njms.orders = 'queue://Q'", "a name with a dot in it"),
        ("timeout = 0", "from 0.001 to 86400"),
        ("[jndi]\norders = 'ORDERS'", "write queue://NAME"),
        (
            "provider = 'a'\n[providers.a]\nurl = 'amqp://u@127.0.0.1:1'\npassword-env = 'UNSET_1'",
            "UNSET_1, which is not set",
        ),
    ] {
        run(config, &[]).exits(2).says(cause).hides("hush");
    }
}

#[test]
#[ignore = "needs Artemis: run make test"]
fn a_password_comes_from_the_variable_that_is_named() {
    let (scratch, port) = (Scratch::new(), crate::verify::ARTEMIS.port);
    scratch.write(
        "sjms.toml",
        format!("[providers.a]\nurl = 'amqp10://guest@127.0.0.1:{port}'\npassword-env = 'SECRET'"),
    );
    for (password, code) in [("guest", 0), ("hush", 3)] {
        let mut command = scratch.command(&["run", "--filter", PRIORITY_CASE, "--provider", "a"]);
        Output::from(command.env("SECRET", password).output().unwrap()).exits(code).hides("hush");
    }
}

#[test]
fn completions_know_the_commands() {
    Scratch::new().sjms(&["completions", "bash"]).exits(0).says("--temporary-queue");
}
