//! The `sjms` command.

mod args;
mod call;
mod cases;
mod conclusion;
mod config;
mod corpus;
mod explore;
mod live;
mod live_args;
mod load;
mod messages;
mod output;
mod outputs;
mod parser;
mod probe;
mod progress;
mod report;
mod rerun;
mod results;
mod rules;
mod run;
mod selftest;
mod serve;
mod verify;
mod wsdl;

use std::fmt;
use std::io::Write;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use args::{Args, Check, Command, Describe};
use output::{complain, emit};

/// The system's allocator hands each large tree back to the kernel, which costs a third of the time to parse it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ends, as its exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Conforms = 0,
    DoesNotConform = 1,
    BadInput = 2,
    NoVerdict = 3,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_verdict = matches!(self, Self::Conforms | Self::DoesNotConform);
        f.write_str(sjms::report::verdict_word(has_verdict.then_some(*self == Self::Conforms)))
    }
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
        Command::Load(options) => config().and_then(|config| load::load(&options, &config, limits)),
        Command::Explore(options) => config().and_then(|config| explore::explore(&options, &config, limits)),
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
