//! An action is one request to a service, with what must hold of its reply. Plans and models are made of them.

mod check;
mod judgement;
mod line;
mod operation;
mod read;
mod request;
mod template;

pub(crate) use check::Namespaces;
pub(crate) use judgement::Judgement;
pub(crate) use line::{Arrival, Line, Stray};
pub(crate) use operation::{Action, version_of};
pub(crate) use read::Written;
pub(crate) use template::Values;
