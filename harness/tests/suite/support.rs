use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PRIORITY_CASE: &str = "headers/priority-from-uri";

pub fn testcases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testcases")
}

/// The command for the example adapter, or for one of the ways in which `bad_adapter.py` spoils it.
pub fn adapter(fault: &str) -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bad_adapter.py");
    format!("python3 -B {} {fault}", shlex::try_quote(script.to_str().unwrap()).unwrap())
}

pub fn copy_directory(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_directory(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// An empty folder in which to run the real command.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with copies of a built-in case under these names, below `cases`.
    pub fn with_copies(id: &str, names: &[&str]) -> Self {
        let scratch = Self::new();
        for name in names {
            copy_directory(&testcases().join(id), &scratch.path("cases").join(name));
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old` in a file, and returns its line.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> usize {
        let text = self.read(name);
        let at = text.find(old).unwrap_or_else(|| panic!("{name} has no {old:?}"));
        self.write(name, text.replacen(old, new, 1));
        text[..at].matches('\n').count() + 1
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sjms"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env_remove("SJMS_PASSWORD")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn sjms(&self, arguments: &[&str]) -> Output {
        self.sjms_reading(arguments, "")
    }

    pub fn sjms_reading(&self, arguments: &[&str], input: &str) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Output {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Output {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "no {words:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn hides(self, words: &str) -> Self {
        assert!(
            !self.out.contains(words) && !self.err.contains(words),
            "{words:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A conforming request, as a message file.
pub const MESSAGE: &str = r#"{
  "type": "bytes",
  "headers": {"JMSDestination": "queue://orders.in", "JMSReplyTo": "temp-queue://r1", "JMSMessageID": "ID:1",
              "JMSDeliveryMode": "PERSISTENT", "JMSPriority": 4, "JMSTimestamp": 1700000000000, "JMSExpiration": 0},
  "properties": {"SOAPJMS_bindingVersion": "1.0", "SOAPJMS_contentType": "text/xml",
                 "SOAPJMS_requestURI": "jms:jndi:orders", "retries": {"int": 3}},
  "body": {"text": "<Envelope xmlns='http://schemas.xmlsoap.org/soap/envelope/'><Body><a>café</a></Body></Envelope>"}
}
"#;
