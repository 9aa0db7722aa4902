//! Providers by name, as `--provider` takes them.

mod listed;
mod named;

pub use listed::Listed;
pub use named::provider_named;
