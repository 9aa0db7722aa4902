//! The `sjms` command.

mod args;
mod call;
mod cases;
mod conclusion;
mod config;
mod input;
mod live;
mod live_args;
mod message_files;
mod messages;
mod parser;
mod probe;
mod report;
mod results;
mod rules;
mod run;
mod selftest;
mod serve;
mod verify;
mod wsdl;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use args::{Args, Check, Command, Describe};

/// The system's allocator hands each large tree back to the kernel, which costs a third of the time to parse it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ends, as its exit code.
#[derive(Clone, Copy, strum::Display)]
enum Exit {
    #[strum(to_string = "PASS")]
    Conforms = 0,
    #[strum(to_string = "FAIL")]
    DoesNotConform = 1,
    BadInput = 2,
    #[strum(to_string = "NO VERDICT")]
    NoVerdict = 3,
}

impl From<Option<bool>> for Exit {
    fn from(conforms: Option<bool>) -> Self {
        match conforms {
            Some(true) => Self::Conforms,
            Some(false) => Self::DoesNotConform,
            None => Self::NoVerdict,
        }
    }
}

/// Usage or input that stops a command, as a message for its user.
type Error = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let args = Args::try_parse().unwrap_or_else(|mut error| {
        // The message quotes the argument at fault, which may be a URL with a password.
        for kind in [ContextKind::InvalidArg, ContextKind::InvalidSubcommand, ContextKind::InvalidValue] {
            if let Some(ContextValue::String(quoted)) = error.get(kind) {
                error.insert(kind, ContextValue::String(sjmsmdl::mask(quoted).into()));
            }
        }
        error.exit()
    });
    let (limits, config) = (args.limits.into(), || config::Config::load(args.config.as_deref()));
    let ending = match args.command {
        Command::Run(options) => config().and_then(|config| run::run(&options, &config, limits)),
        Command::Verify(options) => config().and_then(|config| verify::verify(&options, &config, limits)),
        Command::Call(options) => config().and_then(|config| call::call(&options, &config, limits)),
        Command::Probe(options) => config().and_then(|config| probe::probe(&options, &config, limits)),
        Command::Serve(options) => config().and_then(|config| serve::serve(&options, &config, limits)),
        Command::Completions { shell } => completions(shell),
        Command::Report(options) => report::report(&options),
        Command::Parser => parser::serve(limits),
        Command::List { cases, format } => cases::list(&cases, format, limits),
        Command::New { directory, like } => cases::new(&directory, &like, limits),
        Command::Export { directory } => cases::export(&directory, limits),
        Command::Rules { name, format } => rules::show(name.as_deref(), format, limits),
        Command::Selftest { cases, format } => selftest::run(&cases, format, limits),
        Command::Describe(Describe::Message { file }) => messages::describe(&file, limits),
        Command::Describe(Describe::Wsdl { file, service, port, operation }) => {
            wsdl::describe(&file, &sjms::wsdl::Selection { service, port, operation }, limits)
        }
        Command::Check(Check::Wsdl { file, options }) => wsdl::check(&file, options, limits),
        Command::Check(Check::Message { file, role, options }) => {
            messages::check(&file, role, options, limits)
        }
        Command::Check(Check::Uri { uri, options }) => messages::check_uri(&uri, options, limits),
        Command::Check(Check::Cases { cases, options }) => cases::check(&cases, options, limits),
    };
    let exit = ending.unwrap_or_else(|error| {
        complain(&error.to_string());
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "sjms", &mut script);
    emit(|out| out.write_all(&script)).map(|()| Exit::Conforms)
}

/// Writes to standard output. A reader that has gone changes neither the verdict nor the exit code.
fn emit(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Prints text whose styles show only on a terminal.
fn print(styled: &str) -> Result<(), Error> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => emit(|out| write!(out, "{}", anstream::adapter::strip_str(styled))),
        _ => emit(|out| out.write_all(styled.as_bytes())),
    }
}

/// Prints XML exactly, unless a terminal might obey some of it.
fn print_xml(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    if !io::stdout().is_terminal() {
        return emit(write);
    }
    let mut xml = Vec::new();
    write(&mut xml)?;
    print(&sjms::report::printable(&String::from_utf8_lossy(&xml)))
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Error> {
    emit(|out| {
        serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out))
    })
}

fn complain(message: &str) {
    _ = writeln!(io::stderr(), "sjms: {}", sjms::report::printable(&sjmsmdl::mask_text(message)));
}
