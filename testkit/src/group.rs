//! A process group that cannot outlive the test.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// Waits for the end of its input, then kills the group and removes the folder. The second try is for a
/// file that a dying process still wrote.
const JANITOR: &str = r#"read -r _; kill -s KILL -- "-$1"; rm -rf "$2" || { sleep 1; rm -rf "$2"; }"#;

/// A command with all its children, and the folder that they work in.
///
/// A janitor process cleans up when its pipe to us closes. That also happens where `Drop` never runs: for
/// a value in a `static`, and when the tests are interrupted.
pub(crate) struct Group {
    /// Reaped last, so that its id, which is the group's, cannot pass to a stranger while we use it.
    leader: Child,
    janitor: Child,
}

impl Group {
    pub fn spawn(command: &mut Command, folder: &Path) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        let janitor = Command::new("sh")
            .args(["-c", JANITOR, "janitor", &leader.id().to_string()])
            .arg(folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { leader, janitor })
    }

    pub fn signal(&self, signal: Signal) {
        kill_process_group(Pid::from_child(&self.leader), signal).expect("the node should be running");
    }

    pub fn has_ended(&self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.leader)), peek), Ok(None))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // `wait` first closes the pipe.
        let _ = self.janitor.wait();
        let _ = self.leader.wait();
    }
}
