//! Finding the installed RabbitMQ.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Where the real script lies below a prefix. The one on `PATH` is often a wrapper that changes user or
/// directory. In order: Debian, Ubuntu and Fedora; conda; Homebrew.
const SCRIPTS: [&str; 3] = [
    "lib/rabbitmq/bin/rabbitmq-server",
    "lib/rabbitmq/sbin/rabbitmq-server",
    "opt/rabbitmq/sbin/rabbitmq-server",
];

/// The start script, and a `PATH` on which it finds the Erlang that belongs to it. A given prefix is searched first.
pub(super) fn find(prefix: Option<&Path>) -> (PathBuf, OsString) {
    let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let on_path = path.iter().filter_map(|folder| folder.parent().map(PathBuf::from));
    let (prefix, script) = (prefix.map(PathBuf::from).into_iter())
        .chain(on_path)
        .chain(["/usr", "/usr/local", "/opt/homebrew"].map(PathBuf::from))
        .flat_map(|prefix| SCRIPTS.map(|script| (prefix.clone(), prefix.join(script))))
        .find(|(_, script)| script.is_file())
        .unwrap_or_else(|| {
            panic!(
                "RabbitMQ is not installed: run `make test`, or install rabbitmq-server yourself. \
                 Looked for {SCRIPTS:?} beside each folder on PATH"
            )
        });
    let path = env::join_paths([prefix.join("bin")].into_iter().chain(path));
    (script, path.expect("the folders came from PATH"))
}
