//! Ways of doing SOAP over JMS that are not this standard.

mod signs;
mod standard_form;

pub use signs::Dialect;
