//! Decides who is at fault. Judging is a pure function of a case and what was seen of it.
//!
//! The exchange is followed in order. A defect is reported once, where it first shows. From there on, the
//! case's own expectations no longer hold, and each party answers only for what it really received.

mod client;
mod outside;
mod provider;
mod sender;
mod service;
mod snapshots;
mod trial;
mod verdict;

pub(crate) use verdict::Judge;
