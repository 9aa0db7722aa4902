//! The reports of a load test.

mod chart;
mod page;
mod tables;
mod terminal;

pub use page::html;
pub use tables::csv;
pub use terminal::{junit, text};
