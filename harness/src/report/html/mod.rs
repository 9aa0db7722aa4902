//! Reports as one HTML file that needs no other.

mod case;
mod exchange;
mod frame;
mod page;
mod tables;
mod verdict;

pub use page::{html, html_matrix};

pub(super) use frame::{banner, frame};
