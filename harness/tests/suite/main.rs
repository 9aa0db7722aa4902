//! The harness through its library and its command.

mod blame;
mod broken_cases;
mod brokers;
mod commands;
mod corpus;
mod embedding;
mod saved_files;
mod support;
mod tampering;
mod xml_opinions;
