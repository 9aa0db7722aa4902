//! The corpus reaches the program through a symbolic link and a build script. Both must keep working.

use std::path::Path;
use std::process::Command;

use crate::support::*;

fn run(command: &mut Command) -> Output {
    Output::from(command.output().unwrap()).exits(0)
}

#[test]
#[ignore = "builds a copy of the workspace: run make test"]
fn a_copied_directory_joins_make_run_and_the_package() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("embedding");
    let copy = scratch.join("workspace");
    _ = std::fs::remove_dir_all(&copy);
    std::fs::create_dir_all(&copy).unwrap();
    for entry in std::fs::read_dir(workspace).unwrap().map(|entry| entry.unwrap().path()) {
        if !scratch.starts_with(&entry) && !entry.ends_with(".git") && !entry.ends_with("target") {
            run(Command::new("cp").arg("-RP").arg(entry).arg(&copy));
        }
    }
    let in_copy = |program, arguments: &[&str]| {
        run(Command::new(program)
            .args(arguments)
            .current_dir(&copy)
            .env("CARGO_TARGET_DIR", scratch.join("target")))
    };
    let make_run = || in_copy("make", &["run", "PROFILE=dev", "ARGS=--verbose"]);

    make_run().says(&format!("PASS {PRIORITY_CASE}")).hides("added/copy");
    copy_directory(&copy.join("testcases").join(PRIORITY_CASE), &copy.join("testcases/added/copy"));
    make_run().says("PASS added/copy");
    in_copy("cargo", &["package", "--list", "--allow-dirty", "--package", "sjms"])
        .says("testcases/added/copy/case.xml")
        .says("schemas/sjmstcl.rng");
}
