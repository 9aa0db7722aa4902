//! Prints the tables of `docs/results.md`, and fails if a result is not the one that is explained there.

mod brokers;
mod clients;
mod crossed;
mod known;

use std::process::ExitCode;

fn main() -> ExitCode {
    let surprises = [brokers::print_table(), clients::print_table()].concat();
    surprises.iter().for_each(|surprise| eprintln!("{surprise}"));
    if surprises.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
