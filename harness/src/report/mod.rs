//! Renders results for people. For programs, results serialise as JSON.

mod terminal;
mod text;

pub use terminal::Terminal;
pub use text::{finding, printable};
