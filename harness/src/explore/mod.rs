//! Generates scenarios from a model of services, with faults among their steps, and plays them.
//!
//! A [`Model`] says what each step must lead to, in any state. So [`Model::generate`] can plan every scenario before
//! anything is sent, [`Site::explore`](crate::live::Site::explore) can check each step, and any list of steps can be
//! tried in place of one that fails.

mod caller;
mod datum;
mod explorer;
mod gate;
mod generate;
mod graph;
mod hosted;
mod model;
mod named;
mod player;
mod read;
mod read_service;
mod result;
mod services;
mod shrink;
mod state;
mod step;

pub use crate::action::Comparison;
pub use explorer::Options;
pub use generate::{Generation, Scenarios};
pub use model::Model;
pub use result::{Coverage, ExploreResult, Failure, Reached, ScenarioResult, StepResult};
