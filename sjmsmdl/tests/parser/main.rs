//! The parser through its public API.

mod addresses;
mod bodies;
mod comparisons;
mod limits;
mod messages;
mod properties;
mod rules_page;
mod support;
