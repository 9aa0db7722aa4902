//! The conformance suite for SOAP over JMS 1.0, as a library.
//!
//! A [`Suite`] runs a corpus of cases between a [`Client`], a [`Provider`](jms::Provider) and a [`Service`].
//! Each is the reference one until you put your own in its place, which is all that a test needs:
//!
//! ```
//! # use sjms::ReferenceClient as MyClient;
//! sjms::Suite::new().client(MyClient::default()).run().assert_conforms();
//! ```
//!
//! Data flows one way. [`corpus`] loads cases; the runner plays each exchange and records what it sees at four
//! checkpoints; the judge, a pure function of the case and that record, gives a [`CaseResult`]; and [`report`]
//! renders the [`RunResult`], once it is a [`SavedResult`].

pub mod corpus;
pub mod explore;
pub mod files;
pub mod live;
pub mod load;
pub mod report;
pub mod schema;
pub mod selftest;
pub mod toml_file;
pub mod verify;

mod action;
mod adapter;
mod judge;
mod known_failures;
mod providers;
mod result;
mod run;
mod saved;
mod switch;

pub use amqp_provider::{Amqp10Provider, AmqpProvider};
pub use jms::{self, async_trait};
pub use null_provider::NullProvider;
pub use party::{Application, Call, Client, Endpoint, Failure, Feature, JndiProvider, Service, WsdlInput};
pub use reference::{ReferenceClient, ReferenceService};
pub use sjmsmdl::{self, Payload};
pub use wsdl;

pub use adapter::{AdapterProvider, is_adapter_line};
pub use known_failures::KnownFailures;
pub use providers::{Listed, provider_named};
pub use result::{
    CaseResult, Checkpoint, Defect, Log, Party, RunResult, Sighting, Snapshot, Summary, Verdict,
};
pub use run::{Event, Suite};
pub use saved::{AnyResult, SavedResult};
