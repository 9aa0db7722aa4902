//! The harness in a party's place, sending described messages as they stand.

use jms::{Destination, Message, Session};
use party::Failure;

use crate::corpus::Described;

/// Plays the client.
pub async fn requests(
    session: &dyn Session,
    messages: impl Iterator<Item = &Message>,
    to: &Destination,
) -> Result<(), Failure> {
    for message in messages {
        if let Some(reply_to) = &message.headers.reply_to {
            session.subscribe(reply_to).await?;
        }
        session.send(to, message.clone(), message.headers.send_options()).await?;
    }
    Ok(())
}

/// Plays the service.
pub async fn replies(session: &dyn Session, replies: &[Described], at: &Destination) -> Result<(), Failure> {
    let Some(request) = session.subscribe(at).await?.receive().await? else { return Ok(()) };
    let Some(reply_to) = &request.headers.reply_to else { return Ok(()) };
    for Described { file, expected } in replies {
        let unfit =
            |error| Failure::Crashed(format!("{} cannot answer this request: {error}", file.display()));
        let reply = expected.to_message(Some(&request)).map_err(unfit)?;
        let options = reply.headers.send_options();
        session.send(reply_to, reply, options).await?;
    }
    Ok(())
}
