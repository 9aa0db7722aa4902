//! Renders a [`SavedResult`](crate::SavedResult) for people and for CI systems.

mod exchange;
mod html;
mod junit;
mod matrix;
mod standing;
mod terminal;
mod text;
mod verified;

pub use exchange::{message, on_the_wire};
pub use html::{html, html_matrix};
pub use junit::junit;
pub use matrix::matrix;
pub use terminal::Terminal;
pub use text::{finding, finding_against, printable};
pub use verified::verified;
