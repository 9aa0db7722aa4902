use jms::{Destination, Error, Message, Session};
use tokio::sync::Mutex;

/// Maps the logical destinations of a case to fresh ones on the provider, so that cases can run side by side.
#[derive(Default)]
pub struct Names {
    /// Logical, then physical.
    pairs: Mutex<Vec<(Destination, Destination)>>,
}

impl Names {
    /// The provider's destination for a logical one, created on first use.
    pub async fn physical(&self, session: &dyn Session, logical: &Destination) -> Result<Destination, Error> {
        let mut pairs = self.pairs.lock().await;
        if let Some((_, physical)) = pairs.iter().find(|(known, _)| known == logical) {
            return Ok(physical.clone());
        }
        let physical = session.create(logical.kind).await?;
        pairs.push((logical.clone(), physical.clone()));
        Ok(physical)
    }

    /// Gives a message its logical names back. A name that is none of ours stays, and so shows as a change.
    pub async fn logical(&self, mut message: Message) -> Message {
        let pairs = self.pairs.lock().await;
        for found in [&mut message.headers.destination, &mut message.headers.reply_to].into_iter().flatten() {
            if let Some((logical, _)) = pairs.iter().find(|(_, physical)| physical.name == found.name) {
                found.name.clone_from(&logical.name);
            }
        }
        message
    }
}
