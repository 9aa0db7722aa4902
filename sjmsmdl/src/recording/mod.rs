//! Checks a recording of real traffic: each message, and the exchanges that they make up.

mod checker;
mod requests;

pub use checker::Recording;

/// How many messages apart two records of one moment may be. A send is recorded when it returns, by which time
/// another thread may have recorded the response.
const NEARBY: usize = 256;
