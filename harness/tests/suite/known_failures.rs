//! `--known-failures` and `--write-known-failures`.

use crate::support::*;

/// Three cases, of which the two in `old` fail.
fn scratch() -> Scratch {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["fine", "old/a", "old/b [1]"]);
    for case in ["old/a", "old/b [1]"] {
        scratch.edit(&format!("cases/{case}/request.xml"), "<JMSPriority>8", "<JMSPriority>7");
    }
    scratch
}

fn run(scratch: &Scratch, list: impl AsRef<[u8]>, options: &[&str]) -> Output {
    scratch.write("known.txt", list);
    scratch.sjms(&[&["run", "cases", "--known-failures", "known.txt"], options].concat())
}

#[test]
fn a_listed_failure_is_excused_and_no_other() {
    let scratch = scratch();
    run(&scratch, "# ours\n\nold/*  not ours to fix\n", &[])
        .exits(0)
        .says("KNOWN old/a   not ours to fix")
        .says("1 passed, 2 failed as known");
    run(&scratch, "old/a: why", &[]).exits(1).says("FAIL old/b");
    let json = run(&scratch, "old  why", &["--format", "json"]).exits(0).json();
    assert_eq!(
        (json["summary"]["known"].as_u64(), json["cases"][1]["known_failure"].as_str()),
        (Some(2), Some("why"))
    );
}

#[test]
fn a_listed_case_that_passes_fails_the_run() {
    run(&scratch(), "*  all of them", &[]).exits(1).says("FIXED fine");
}

#[test]
fn a_pattern_must_match_and_have_a_reason() {
    let scratch = scratch();
    run(&scratch, "old  why\nnew/*  why", &[]).exits(2).says("known.txt: line 2: new/* matches no case");
    run(&scratch, "\nold", &[]).exits(2).says("line 2: old has no reason");
    run(&scratch, "old  why", &["--filter", "fine"]).exits(0);
    scratch.sjms(&["run", "--known-failures", "missing.txt"]).exits(2).says("missing.txt");
}

#[test]
fn a_set_up_error_is_never_excused() {
    let scratch = scratch();
    run(&scratch, "*  why", &["--client", "exit 1"]).exits(3);
    run(&scratch, "old  why", &["--service", &adapter("")]).exits(1).hides("KNOWN");
    scratch.edit("cases/old/a/case.xml", "</case>", "");
    run(&scratch, "old  why", &[]).exits(3).says("ERROR old/a");
}

#[test]
fn the_file_may_come_from_windows() {
    let text = "\u{feff}# ours\r\nold/*\twhy\r\n";
    run(&scratch(), text, &[]).exits(0);
    run(&scratch(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &[]).exits(0);
}

#[test]
fn one_flag_writes_the_file() {
    let scratch = scratch();
    scratch.sjms(&["run", "cases", "--write-known-failures", "new.txt"]).exits(0);
    let reason = "JMSPriority is int 8, not int 7";
    assert_eq!(scratch.read("new.txt"), format!("old/a   {reason}\nold/b?[[]1[]]   {reason}\n"));
    scratch.sjms(&["run", "cases", "--known-failures", "new.txt"]).exits(0);
}

#[test]
fn writing_keeps_comments_reasons_and_cases_that_did_not_run() {
    let scratch = scratch();
    scratch.write("known.txt", "# ours\n*  my words\n");
    scratch.sjms(&["run", "cases/old", "--write-known-failures", "known.txt", "--filter", "none"]).exits(3);
    scratch.sjms(&["run", "cases", "--filter", "fine", "--write-known-failures", "known.txt"]).exits(0);
    assert_eq!(scratch.read("known.txt"), "# ours\nold/a   my words\nold/b?[[]1[]]   my words\n");
}

#[test]
fn writing_never_drops_an_entry_that_it_cannot_place() {
    let scratch = scratch();
    scratch.write("known.txt", "elsewhere  my words\n");
    scratch.sjms(&["run", "cases", "--write-known-failures", "known.txt"]).exits(2).says("matches no case");
    assert_eq!(scratch.read("known.txt"), "elsewhere  my words\n");
}
