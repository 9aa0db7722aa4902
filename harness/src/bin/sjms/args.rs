use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use sjms::toml_file::Seconds;
use sjms::verify::{Fault, Verification};
use sjmsmdl::{Limits, Role};
use strum::VariantNames;

use crate::live_args::{CallArgs, ExploreArgs, LoadArgs, ProbeArgs, ServeArgs, choice};

const EXIT_CODES: &str = "\
Exit codes:
  0  everything conforms
  1  something does not conform
  2  bad usage, or input that cannot be read or is past a limit
  3  no verdict: the broker is unreachable, no case ran, or some errored and none failed";

/// The conformance suite for W3C SOAP over JMS 1.0.
#[derive(Parser)]
#[command(name = "sjms", version, after_help = EXIT_CODES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// For the commands that use a provider: the settings to read in place of ./sjms.toml
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run cases, and name the party at fault for each failure
    #[command(after_help = EXIT_CODES)]
    Run(Box<RunArgs>),
    /// Test a provider for lost, changed and doubled messages, also under faults
    #[command(after_help = EXIT_CODES)]
    Verify(Box<VerifyArgs>),
    /// Send one request to a live service, and check its reply
    #[command(after_help = EXIT_CODES)]
    Call(Box<CallArgs>),
    /// Run the cases against a deployed service, with your own request as their payload
    #[command(after_help = EXIT_CODES)]
    Probe(Box<ProbeArgs>),
    /// Answer on a real destination, and check each request of a live client
    #[command(after_help = EXIT_CODES)]
    Serve(Box<ServeArgs>),
    /// Put a service under load, and check every reply
    #[command(after_help = EXIT_CODES)]
    Load(Box<LoadArgs>),
    /// Generate scenarios and faults from a model of services, and play them
    #[command(after_help = EXIT_CODES)]
    Explore(Box<ExploreArgs>),
    /// Print a saved result, or compare or merge several
    #[command(after_help = EXIT_CODES)]
    Report(ReportArgs),
    /// List cases
    List {
        #[command(flatten)]
        cases: CaseArgs,
        #[arg(long, value_enum, default_value_t, help = FORMAT)]
        format: Format,
    },
    /// Start a case, as a copy of a built-in one
    New {
        /// The directory to make
        #[arg(value_name = "DIR")]
        directory: PathBuf,
        /// The id of the case to copy
        #[arg(long, value_name = "ID", default_value = "headers/priority-from-uri")]
        like: String,
    },
    /// Write out the built-in corpus
    Export {
        /// A new or empty directory
        #[arg(value_name = "DIR")]
        directory: PathBuf,
    },
    /// Show the rules, with the cases and planted faults behind each
    Rules {
        /// One rule, to explain with its usual fix
        name: Option<String>,
        #[arg(long, value_enum, default_value_t, help = FORMAT)]
        format: Format,
    },
    /// Prove that the cases catch planted faults, and blame the right party
    #[command(after_help = EXIT_CODES)]
    Selftest {
        #[command(flatten)]
        cases: CaseArgs,
        #[arg(long, value_enum, default_value_t, help = FORMAT)]
        format: Format,
    },
    /// Print the SJMSMDL description of something
    #[command(subcommand)]
    Describe(Describe),
    /// Print the rules that something breaks
    #[command(subcommand, after_help = EXIT_CODES)]
    Check(Check),
    /// Describe and match messages given as JSON lines, for callers in other languages
    Parser,
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Describe {
    /// A JMS message
    Message {
        /// A message in JSON, or - for standard input
        file: PathBuf,
    },
    /// The messages that a WSDL implies
    Wsdl {
        #[arg(help = WSDL_FILE)]
        file: PathBuf,
        /// Only the service of this name
        #[arg(long, value_name = "NAME")]
        service: Option<String>,
        /// Only the ports or endpoints of this name
        #[arg(long, value_name = "NAME")]
        port: Option<String>,
        /// Only the operations of this name
        #[arg(long, value_name = "NAME")]
        operation: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum Check {
    /// A JMS message, a recording of many, or the text that IBM's toString() prints for one
    Message {
        /// JSON, JSON lines or a dump; - for standard input
        file: PathBuf,
        /// Take it for a request, a response or one-way, whatever it shows
        #[arg(long, value_parser = |name: &str| choice::<Role>("role", name))]
        role: Option<Role>,
        #[command(flatten)]
        options: VerdictArgs,
    },
    /// An address
    Uri {
        /// A jms: URI, or - for standard input
        uri: String,
        #[command(flatten)]
        options: VerdictArgs,
    },
    /// A WSDL and its imports; also prints the settings in effect at each SOAP/JMS port
    Wsdl {
        #[arg(help = WSDL_FILE)]
        file: PathBuf,
        #[command(flatten)]
        options: VerdictArgs,
    },
    /// Case directories, without running them
    Cases {
        #[command(flatten)]
        cases: CaseArgs,
        #[command(flatten)]
        options: VerdictArgs,
    },
}

const WSDL_FILE: &str = "A WSDL 1.1 or 2.0 document, or - for standard input";
pub const FORMAT: &str = "Text for people, or one JSON object";

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub cases: CaseArgs,
    /// The adapter of the client to test: a shell command, or a name from sjms.toml
    #[arg(long, value_name = "CMD")]
    pub client: Option<String>,
    /// The adapter of the service to test: a shell command, or a name from sjms.toml
    #[arg(long, value_name = "CMD")]
    pub service: Option<String>,
    #[command(flatten)]
    pub provider: ProviderArgs,
    /// How long to wait for any one step of an exchange [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub results: ResultArgs,
}

/// What is done with the result of a run.
#[derive(clap::Args)]
pub struct ResultArgs {
    /// Excuse the failures that this file lists, and fail if a listed case passes
    #[arg(long, value_name = "FILE")]
    pub known_failures: Option<PathBuf>,
    /// Write this run's failures to a file, or bring it up to date, keeping its reasons
    #[arg(long, value_name = "FILE", conflicts_with = "known_failures")]
    pub write_known_failures: Option<PathBuf>,
    /// Count a warning as a failure
    #[arg(long)]
    pub strict: bool,
    /// Also write a report to a .json, .xml (JUnit) or .html file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    #[command(flatten)]
    pub rendering: RenderingArgs,
}

#[derive(clap::Args)]
pub struct ProviderArgs {
    /// What carries the messages: null (the default), a broker's amqp[s]:// or amqp10[s]:// URL, exec:CMD for an
    /// adapter, or a name from sjms.toml
    ///
    /// The password may be left out of the URL and given in the variable SJMS_PASSWORD.
    #[arg(long = "provider", value_name = "PROVIDER")]
    pub name: Option<String>,
    /// Use this empty queue://NAME, topic://NAME or JNDI name, and create none; may be repeated
    #[arg(long = "destination", value_name = "NAME")]
    pub destinations: Vec<String>,
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    #[command(flatten)]
    pub provider: ProviderArgs,
    /// Run just one of the two parts
    #[arg(long, value_enum, value_name = "PART")]
    pub only: Option<Part>,
    /// The length of the stream that is sent under faults
    #[arg(long, value_name = "N", default_value_t = Verification::DEFAULT_MESSAGES,
          value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    pub messages: u64,
    /// What decides the generated messages and the schedule of faults
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Some of cut, stall, slow, consumer and kill, with commas between, or none [default: all that can be injected]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = fault)]
    pub faults: Option<Vec<MaybeFault>>,
    /// A shell command that kills the broker
    #[arg(long, value_name = "CMD", requires = "restore")]
    pub kill: Option<String>,
    /// A shell command that starts it again
    #[arg(long, value_name = "CMD", requires = "kill")]
    pub restore: Option<String>,
    /// How long to wait for a message; a broker has twelve times as long to recover [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Where to save a case for each difference, if there is any
    #[arg(long, value_name = "DIR", default_value = "sjms-differences")]
    pub save: PathBuf,
    #[arg(long, value_enum, default_value_t, help = FORMAT)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Part {
    Fidelity,
    Delivery,
}

/// `None` is the word `none`.
type MaybeFault = Option<Fault>;

fn fault(name: &str) -> Result<MaybeFault, String> {
    match name.trim().to_ascii_lowercase().as_str() {
        "none" => Ok(None),
        name => name
            .parse()
            .map(Some)
            .map_err(|_| sjmsmdl::unknown_name("fault", name, &[Fault::VARIANTS, &["none"]].concat())),
    }
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Results that were saved as JSON, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Take the results for those of load generators that ran side by side, and report them as one
    #[arg(long)]
    pub merge: bool,
    #[command(flatten)]
    pub rendering: RenderingArgs,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct RenderingArgs {
    /// The report to print
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    /// List the cases, or the named scenarios, that pass too
    #[arg(long, short)]
    pub verbose: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
    Junit,
    Html,
    /// For a load test only
    Csv,
}

#[derive(clap::Args)]
pub struct CaseArgs {
    /// Directories of cases [default: the built-in corpus]
    #[arg(value_name = "DIR")]
    pub directories: Vec<PathBuf>,
    /// Only the cases whose id or folder matches; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub filter: Vec<String>,
}

#[derive(Clone, Copy, clap::Args)]
pub struct VerdictArgs {
    /// Count a warning as a failure
    #[arg(long)]
    pub strict: bool,
    #[arg(long, value_enum, default_value_t, help = FORMAT)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The largest body, also after gzip
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Limits::DEFAULT.body)]
    max_body: usize,
    /// The deepest nesting of elements
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::DEFAULT.depth)]
    max_depth: usize,
    /// The most attributes on one element
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::DEFAULT.attributes)]
    max_attributes: usize,
    /// The most MIME parts in a body
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::DEFAULT.parts)]
    max_parts: usize,
    /// The longest URI
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Limits::DEFAULT.uri)]
    max_uri: usize,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        Self {
            body: args.max_body,
            depth: args.max_depth,
            attributes: args.max_attributes,
            parts: args.max_parts,
            uri: args.max_uri,
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    Seconds::try_from(text.parse().unwrap_or(f64::NAN)).map(|seconds| seconds.0)
}
