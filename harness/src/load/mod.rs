//! Puts a service under load, and holds each reply to the rules.
//!
//! A [`Plan`] is read and checked whole. [`Site::load`](crate::live::Site::load) runs its stages and gives a
//! [`LoadResult`], from which the verdict and every report are derived.

mod burst;
mod exchange;
mod generator;
mod latency;
mod line;
mod merge;
mod needs;
mod plan;
mod recorder;
mod result;
mod stage;
mod stand_in;
mod table;
mod threshold;
mod users;
mod verdict;

pub use generator::{Options, Progress};
pub use latency::Latency;
pub use plan::Plan;
pub use result::{Arrivals, Count, LoadResult, Problem, Row, Slice, StageResult, Timeline};
pub use stage::Shape;
pub use stand_in::StandIn;
pub use threshold::{Measure, Reading, Threshold};
