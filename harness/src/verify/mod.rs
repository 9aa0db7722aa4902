//! Tests a provider alone: whether anything is lost, changed or doubled between send and receive.
//!
//! **Fidelity** sends awkward messages one at a time over a healthy broker, and reduces each difference to a small
//! message. **Delivery** sends a numbered stream while faults are injected, and accounts for every number.
//!
//! ```
//! let verified = sjms::verify::Verification::new(sjms::NullProvider::default()).fidelity(false).run();
//! assert_eq!((verified.conforms(), verified.summary.ok), (Some(true), 10_000));
//! ```

mod courier;
mod delivery;
mod ends;
mod fidelity;
mod ledger;
mod outage;
mod relay;
mod result;
mod samples;
mod save;
mod schedule;
mod shrink;
mod stream;
mod verification;

pub use crate::switch::Switch;
pub use result::{Class, Coverage, Delivery, Fidelity, Loss, Refusal, Tally, Verified};
pub use schedule::{Fault, Phase, Round, State};
pub use verification::Verification;
