//! The harness through its library and its command.

mod adapters;
mod blame;
mod broken_cases;
mod brokers;
mod commands;
mod config;
mod corpus;
mod diagnosis;
mod docs;
mod embedding;
mod known_failures;
mod limits;
mod live;
mod parser_command;
mod planted_losses;
mod probing;
mod recordings;
mod reports;
mod saved_files;
mod selftest;
mod support;
mod tampering;
mod verify;
mod wsdl;
mod xml_opinions;
