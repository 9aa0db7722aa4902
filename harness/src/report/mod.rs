//! Renders results, findings and messages for people and for CI systems.

pub mod explore;
pub mod load;

mod exchange;
mod grid;
mod html;
mod junit;
mod matrix;
mod proof;
mod standing;
mod terminal;
mod text;
mod verified;

pub use exchange::{message, on_the_wire};
pub use html::{html, html_matrix};
pub use junit::junit;
pub use matrix::matrix;
pub use proof::proof;
pub use terminal::Terminal;
pub use text::{counted, finding, finding_against, printable, verdict_word};
pub use verified::verified;

pub(crate) use grid::Grid;
