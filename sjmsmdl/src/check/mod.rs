//! The rules on headers, properties and addresses. Those on the body are checked as it is opened.

mod address;
mod any_message;
mod request;
mod response;
mod settings;

pub(crate) use address::address;
pub(crate) use any_message::{any_message, content_type};
pub(crate) use request::request;
pub(crate) use response::response;
pub(crate) use settings::settings;
