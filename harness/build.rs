//! Rebuilds the crate when the corpus changes, since the macro that embeds it cannot see new directories.
//!
//! `testcases` and `schemas` are symbolic links, so that `cargo package` takes their files along.

fn main() {
    println!("cargo::rerun-if-changed=testcases");
}
