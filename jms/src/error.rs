/// Why a JMS operation failed. The variants differ in who is to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The caller broke a rule of JMS, such as a priority above 9.
    #[error("{0}")]
    Invalid(String),
    /// No destination has this name.
    #[error("no such destination: {0}")]
    NoSuchDestination(String),
    /// The provider's wire format has no room for this message, so nothing was sent.
    #[error("the wire cannot carry this message: {0}")]
    CannotCarry(String),
    /// The broker is there, and declined.
    #[error("the broker refused: {0}")]
    Refused(String),
    /// The broker is down, refused the login, or was lost. The text never holds a password.
    #[error("{0}")]
    Unavailable(String),
    /// The session was closed by its owner.
    #[error("the session is closed")]
    Closed,
}

impl Error {
    /// For a receiver that is told "no more" while it still needs messages.
    pub fn ended(from: &crate::Destination) -> Self {
        Self::Refused(format!("the subscription to {from} was ended"))
    }
}
