//! The README and the guides show real commands with their real output, and no link in the docs is dead.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use regex::Regex;
use testkit::RabbitMq;

use crate::support::*;

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each command of a page, with the lines that it is shown to print.
fn transcript(page: &str) -> Vec<(String, Vec<String>)> {
    let (text, mut steps) = (fs::read_to_string(project().join(page)).unwrap(), Vec::new());
    for block in text.split("```").skip(1).step_by(2) {
        let block =
            block.strip_prefix("console\n").unwrap_or_else(|| panic!("{page} has a block that is not run"));
        for line in block.lines() {
            match line.strip_prefix("$ ") {
                Some(command) => steps.push((command.to_owned(), Vec::new())),
                None => steps.last_mut().unwrap().1.push(line.to_owned()),
            }
        }
    }
    assert!(!steps.is_empty(), "{page} shows no command");
    steps
}

/// `...` stands for any text within a line, and on its own for any lines. A time may differ.
fn pattern(shown: &[String]) -> Regex {
    let seconds = Regex::new(r"\d+\\\.\d+ s\b").unwrap();
    let line = |line: &String| match line.as_str() {
        "..." => "(.*\n)*".into(),
        _ => {
            seconds
                .replace_all(&Vec::from_iter(line.split("...").map(regex::escape)).join(".*"), "[0-9.]+ s")
                .into_owned()
                + "\n"
        }
    };
    Regex::new(&format!("^{}$", String::from_iter(shown.iter().map(line)))).unwrap()
}

/// What a page has left running.
struct Background(Child);

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn follow(page: &str, broker: &str) {
    let (scratch, mut running) = (Scratch::new(), Vec::new());
    std::os::unix::fs::symlink(project().join("examples"), scratch.path("examples")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_sjms")).parent().unwrap().display();
    let shell = |command: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &command.replace("amqp://localhost", broker)]).current_dir(scratch.path(""));
        shell.env("PATH", format!("{programs}:{}", env::var("PATH").unwrap())).env_remove("CLICOLOR_FORCE");
        shell
    };
    for (command, shown) in transcript(page) {
        // Cargo cannot run inside its own tests. This is part of `make test`, and `make install-check` runs the other two.
        if command.starts_with("cargo ") || command == "make run" {
            assert!(
                fs::read_to_string(project().join("scripts/install-check")).unwrap().contains(&command),
                "{command}"
            );
        }
        let printed = match (command.as_str(), command.strip_suffix('&')) {
            _ if command.starts_with("cargo ") || command == "make test" => continue,
            (_, Some(server)) => {
                let (mut child, mut first) =
                    (shell(&format!("exec {server}")).stderr(Stdio::piped()).spawn().unwrap(), String::new());
                BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut first).unwrap();
                running.push(Background(child));
                first
            }
            (command, None) => {
                let command = if command == "make run" { "sjms run" } else { command };
                let fails = shown.last().is_some_and(|last| last.starts_with("FAIL"));
                Output::from(shell(&format!("exec 2>&1; {command}")).output().unwrap())
                    .exits(fails.into())
                    .out
            }
        };
        assert!(pattern(&shown).is_match(&printed), "{page}: `{command}` printed\n{printed}");
    }
}

#[test]
fn the_pages_that_need_no_broker() {
    for page in ["README.md", "docs/guides/implementor.md", "docs/guides/case-author.md"] {
        follow(page, "no broker");
    }
}

#[test]
#[ignore = "takes half a minute: run make test"]
fn the_guide_to_load() {
    follow("docs/guides/load.md", "no broker");
}

#[test]
#[ignore = "takes a minute: run make test"]
fn the_guide_to_exploring() {
    follow("docs/guides/explore.md", "no broker");
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn the_pages_that_need_one() {
    let broker = RabbitMq::start();
    for page in ["docs/guides/vendor.md", "docs/guides/integration.md"] {
        follow(page, &broker.url());
    }
    assert_eq!(fs::read_dir(project().join("docs/guides")).unwrap().count(), 6, "a guide is not followed");
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|c| c.is_alphanumeric() || " -".contains(*c));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    let docs =
        walkdir::WalkDir::new(project().join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    for page in
        docs.chain([project().join("README.md")]).filter(|path| path.extension().is_some_and(|it| it == "md"))
    {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |name: regex::Match<'_>| {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == name.as_str())
            };
            assert!(target.exists() && found.get(2).is_none_or(has), "{}: {}", page.display(), &found[0]);
        }
    }
}
