//! A service for a plan that has none.

use std::sync::Arc;

use jms::{Session, Subscription};
use party::{Application, Endpoint};
use reference::ReferenceService;
use serde::Deserialize;
use sjmsmdl::{Context, MessageParser};
use tokio::task::JoinSet;

use crate::action::version_of;
use crate::toml_file::Seconds;

/// The most requests that it works on at once.
const AT_ONCE: usize = 10_000;

/// The reference service, echoing.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, [stand-in]")]
pub struct StandIn {
    /// How long each answer takes.
    delay: Option<Seconds>,
}

impl StandIn {
    /// Answers until the subscription ends.
    pub async fn serve(
        self,
        session: Arc<dyn Session>,
        mut requests: Box<dyn Subscription>,
        parser: MessageParser,
    ) {
        let mut answers = JoinSet::new();
        while let Ok(Some(request)) = requests.receive().await {
            if request.headers.reply_to.is_none() {
                continue;
            }
            while answers.try_join_next().is_some() {}
            if answers.len() >= AT_ONCE {
                answers.join_next().await;
            }
            let session = session.clone();
            answers.spawn(async move {
                if let Some(Seconds(delay)) = self.delay {
                    tokio::time::sleep(delay).await;
                }
                let (mut endpoint, echo): (_, Application) =
                    (Endpoint::default(), Arc::new(|payload| payload));
                endpoint.version = version_of(&request);
                // Whoever waits for the answer will tell of its loss.
                _ = ReferenceService { parser }
                    .respond(&*session, &request, &endpoint, &Context::default(), &echo)
                    .await;
            });
        }
    }
}
