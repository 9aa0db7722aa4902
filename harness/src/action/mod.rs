//! An action is one request to a service, with what must hold of its reply. Plans and models are made of them.

mod check;
mod judgement;
mod operation;
mod read;
mod request;
mod template;

pub use check::Comparison;

pub(crate) use judgement::Judgement;
pub(crate) use operation::{Action, version_of};
pub(crate) use read::read_all;
pub(crate) use template::{Expression, Values};
