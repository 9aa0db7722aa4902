//! What every [`jms::Provider`] must do, as tests. [`provider_contract!`](crate::provider_contract) runs them.
//!
//! Each check is a function of its name. None sleeps to prove silence: it sends a sentinel, and sees that
//! come first.

mod closing;
mod delivery;
mod fidelity;
mod samples;
mod sending;
mod support;

pub use closing::*;
pub use delivery::*;
pub use fidelity::*;
pub use sending::*;
pub use support::run;

/// Defines one `#[test]` for each check of the provider contract.
///
/// The expression is evaluated for each test. Attributes before it are put on every test. With the words
/// `on demand` before it, the checks are left out that a broker fails by creating whatever queue is named.
///
/// ```text
/// testkit::provider_contract!(#[ignore = "needs a broker"] MyProvider::new());
/// ```
#[macro_export]
macro_rules! provider_contract {
    (@each $attributes:tt $provider:expr; $($check:ident)*) => {
        $($crate::provider_contract!(@one $attributes $provider; $check);)*
    };
    (@one [$(#[$attribute:meta])*] $provider:expr; $check:ident) => {
        #[test]
        $(#[$attribute])*
        fn $check() {
            $crate::contract::run($crate::contract::$check(&$provider));
        }
    };
    ($(#[$attribute:meta])+ on demand $provider:expr) => {
        $crate::provider_contract!(@common [$(#[$attribute])+] $provider);
    };
    ($(#[$attribute:meta])+ $provider:expr) => {
        $crate::provider_contract!(@all [$(#[$attribute])+] $provider);
    };
    (@all $attributes:tt $provider:expr) => {
        $crate::provider_contract!(@common $attributes $provider);
        $crate::provider_contract!(@each $attributes $provider;
            a_missing_queue_is_an_error_that_breaks_nothing
            concurrent_sends_each_get_their_own_result
            close_deletes_only_what_the_session_created
        );
    };
    (@common $attributes:tt $provider:expr) => {
        $crate::provider_contract!(@each $attributes $provider;
            send_stamps_the_message
            send_replaces_stale_stamps
            invalid_options_send_nothing
            every_body_arrives_unchanged
            every_header_arrives_unchanged
            every_property_arrives_unchanged
            random_messages_arrive_unchanged
            created_destinations_are_distinct
            a_queue_keeps_its_messages_in_order_for_a_late_consumer
            consumers_of_a_queue_share_its_messages
            a_topic_reaches_its_present_subscribers
            a_reply_reaches_a_temporary_queue
            an_expired_message_is_not_delivered
            a_cancelled_receive_loses_nothing
            a_dropped_subscription_loses_nothing
            an_unacknowledged_message_comes_again_and_says_so
            a_lasting_queue_outlives_its_connection
            many_sessions_work_at_once
            a_closed_session_refuses_work
            close_ends_a_pending_receive
            close_leaves_unreceived_messages_in_their_queue
        );
    };
    ($provider:expr) => {
        $crate::provider_contract!(@all [] $provider);
    };
}
