//! The arguments of the commands for live services.

use std::path::PathBuf;
use std::time::Duration;

use chrono::{DateTime, Utc};
use sjms::Feature;
use sjms::explore::Generation;
use sjms::jms::Destination;
use sjmsmdl::{SoapVersion, unknown_name};
use strum::VariantNames;

use crate::args::{RenderingArgs, ReportFormat, ResultArgs, VerdictArgs, seconds};

/// Which service, on which broker.
#[derive(clap::Args)]
pub struct SiteArgs {
    /// A jms: URI, or a WSDL file
    pub address: String,
    /// The WSDL's service, if it has several
    #[arg(long, value_name = "NAME")]
    pub service: Option<String>,
    /// The WSDL's port or endpoint, if it has several
    #[arg(long, value_name = "NAME")]
    pub port: Option<String>,
    #[command(flatten)]
    pub broker: BrokerArgs,
    /// 1.1 or 1.2, where no envelope or WSDL says
    #[arg(long, value_name = "VERSION", value_parser = |name: &str| choice::<SoapVersion>("SOAP version", name))]
    pub soap: Option<SoapVersion>,
    /// Keep each exchange in this directory, as a case that `sjms run` can replay
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct BrokerArgs {
    /// The broker: an amqp[s]:// or amqp10[s]:// URL, exec:CMD for an adapter, or a name from sjms.toml
    ///
    /// The password may be left out of the URL and given in the variable SJMS_PASSWORD.
    #[arg(long, value_name = "PROVIDER")]
    pub provider: Option<String>,
    /// Where a JNDI name leads, as in orders=queue://ORDERS.IN; may be repeated
    #[arg(long, value_name = "NAME=DESTINATION", value_parser = binding)]
    pub jndi: Vec<(String, Destination)>,
}

/// What to send it.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// An XML file with a whole envelope, or with a payload to wrap in one; - for standard input
    pub request: PathBuf,
    /// The WSDL's operation, if it has several
    #[arg(long, value_name = "NAME")]
    pub operation: Option<String>,
    /// The SOAP action
    #[arg(long, value_name = "URI")]
    pub action: Option<String>,
    /// How long to wait for a reply [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(clap::Args)]
pub struct CallArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    #[command(flatten)]
    pub request: RequestArgs,
    /// Attach a file, as FILE[;id=ID][;type=MEDIA/TYPE]; may be repeated. The ID is by default its name
    #[arg(long, value_name = "FILE")]
    pub attach: Vec<String>,
    /// Send a TextMessage, and not a BytesMessage
    #[arg(long)]
    pub text: bool,
    /// Set no JMSCorrelationID, so that the reply must bear the message ID. A named reply queue always needs one
    #[arg(long)]
    pub no_correlation_id: bool,
    /// Expect no reply
    #[arg(long)]
    pub one_way: bool,
    /// Ask for the reply on a temporary queue, though the address or WSDL names another
    #[arg(long)]
    pub temporary_queue: bool,
    #[command(flatten)]
    pub options: VerdictArgs,
}

#[derive(clap::Args)]
pub struct ProbeArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    #[command(flatten)]
    pub request: RequestArgs,
    /// Send without asking. The messages may really execute your operation, many times
    #[arg(long, short)]
    pub yes: bool,
    /// An optional feature that the service has, such as gzip or other-charsets; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = |name: &str| choice::<Feature>("feature", name))]
    pub feature: Vec<Feature>,
    /// A directory of cases, in place of the built-in corpus; may be repeated
    #[arg(long, value_name = "DIR")]
    pub cases: Vec<PathBuf>,
    /// Only the cases whose id or folder matches; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub filter: Vec<String>,
    #[command(flatten)]
    pub results: ResultArgs,
}

#[derive(clap::Args)]
pub struct ServeArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    /// Answer with this XML file, and do not echo. In a directory, NAME.xml answers a request whose payload is the
    /// element NAME, and default.xml any other
    #[arg(long, value_name = "FILE|DIR")]
    pub answer: Option<PathBuf>,
    /// Take every message for one-way
    #[arg(long, conflicts_with = "answer")]
    pub one_way: bool,
    /// Stop after this many messages, and not only at Ctrl-C
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub count: Option<u64>,
    #[command(flatten)]
    pub options: VerdictArgs,
}

#[derive(clap::Args)]
pub struct LoadArgs {
    /// A plan in TOML
    pub plan: PathBuf,
    #[command(flatten)]
    pub broker: BrokerArgs,
    /// How long to wait for a reply [default: that of the plan, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Begin at this time, as in 2030-01-31T09:00:00Z, together with other generators
    #[arg(long, value_name = "TIME", value_parser = time_to_come)]
    pub start_at: Option<DateTime<Utc>>,
    /// Where each burst gets a new folder for its replies
    #[arg(long, value_name = "DIR", default_value = "sjms-replies")]
    pub save: PathBuf,
    /// Count a warning as a failure, also one about the generator
    #[arg(long)]
    pub strict: bool,
    /// Also write a report to a .json, .csv, .xml (JUnit) or .html file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// The report to print
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
}

#[derive(clap::Args)]
pub struct ExploreArgs {
    /// A model in TOML
    pub model: PathBuf,
    #[command(flatten)]
    pub broker: BrokerArgs,
    /// How long to wait for a reply [default: that of the model, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// What decides the choices in the scenarios
    #[arg(long, value_name = "N", default_value_t = Generation::default().seed)]
    pub seed: u64,
    /// Play so many random walks, and do not cover the model
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub sample: Option<u32>,
    /// Play just the scenarios in this file, such as a saved failure
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    pub replay: Option<PathBuf>,
    /// Print the scenarios, and send nothing
    #[arg(long, conflicts_with_all = ["output", "format"])]
    pub list: bool,
    /// The most transitions in a model that is not sampled
    #[arg(long, value_name = "N", default_value_t = Generation::default().most_transitions)]
    pub max_transitions: usize,
    /// Stop when so many scenarios have failed
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_failures: u32,
    /// Where to save the shortest scenario for each failure, if there is any
    #[arg(long, value_name = "DIR", default_value = "sjms-failures")]
    pub save: PathBuf,
    /// Count a warning as a failure
    #[arg(long)]
    pub strict: bool,
    /// Also write a report to a .json, .xml (JUnit) or .html file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    #[command(flatten)]
    pub rendering: RenderingArgs,
}

fn time_to_come(text: &str) -> Result<DateTime<Utc>, &'static str> {
    let time = text.parse().map_err(|_| "write a date, a time and a zone, as in 2030-01-31T09:00:00Z")?;
    if time < Utc::now() { Err("that time has passed") } else { Ok(time) }
}

pub fn choice<T: std::str::FromStr + VariantNames>(what: &str, name: &str) -> Result<T, String> {
    name.trim().to_ascii_lowercase().parse().map_err(|_| unknown_name(what, name, T::VARIANTS))
}

fn binding(text: &str) -> Result<(String, Destination), String> {
    let (name, _) = text
        .split_once("://")
        .and_then(|(start, _)| start.rsplit_once('='))
        .ok_or("write NAME=queue://NAME or NAME=topic://NAME")?;
    Ok((name.into(), text[name.len() + 1..].parse().map_err(|error: sjms::jms::Error| error.to_string())?))
}
