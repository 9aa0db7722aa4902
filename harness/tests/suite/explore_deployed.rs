//! Exploring services that are already running, which sjms can only reach through their broker and the user's commands.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sjms::explore::{ExploreResult, Generation, Model, Options};
use sjms::jms::{Destination, DestinationKind, Message, Provider, SendOptions, Session};
use sjms::live::Site;
use sjms::{AmqpProvider, Application, Endpoint, NullProvider, Payload, ReferenceService};
use sjmsmdl::{Context, Limits, SoapVersion};
use testkit::RabbitMq;
use tokio::runtime::Runtime;

use crate::support::*;

/// The desk passes each request on to the store, which all users share.
const MODEL: &str = r#"
shared.stock = 1
variables.has_token = false
services.desk.address = "jms:jndi:desk"
services.store = { address = "jms:jndi:store", behind = "jms:jndi:behind", faults = ["lose", "garble", "double"] }
[actions.fill]
setup = true
address = "jms:jndi:store"
request = "<fill/>"
[actions.login]
address = "jms:jndi:store"
request = "<login/>"
take.token = "//answer"
effect.has_token = true
[actions.buy]
address = "jms:jndi:desk"
uses = ["store"]
request = "<buy>{{ token }}</buy>"
when = "has_token and stock > 0"
effect.stock = "stock - 1"
[actions.supply]
address = "jms:jndi:desk"
one-way = true
request = "<supply/>"
bound = "stock == 0"
effect.stock = "stock + 1"
[actions.count]
observer = true
address = "jms:jndi:store"
request = "<count/>"
checks = { "//answer" = "{{ stock }}" }
"#;

const FAULT: &str = "<env:Fault><faultcode>env:Client</faultcode><faultstring>no</faultstring></env:Fault>";

async fn answer(
    session: &dyn Session,
    request: &Message,
    application: impl Fn(&str) -> String + Send + Sync + 'static,
) {
    let application: Application =
        Arc::new(move |it| Payload::new(SoapVersion::Soap11.wrap(&application(&it.envelope))));
    let (service, endpoint, nothing) = (ReferenceService::default(), Endpoint::default(), Context::default());
    service.respond(session, request, &endpoint, &nothing, &application).await.unwrap();
}

async fn store(session: Arc<dyn Session>, at: Destination) {
    let (mut requests, stock, mut seen) =
        (session.subscribe(&at).await.unwrap(), Arc::new(Mutex::new(0)), HashSet::new());
    while let Ok(Some(request)) = requests.receive().await {
        if !seen.insert(request.headers.answer_id().unwrap().to_owned()) {
            continue;
        }
        let stock = stock.clone();
        let application = move |envelope: &str| {
            let mut stock = stock.lock().unwrap();
            match envelope.split("Body><").nth(1).unwrap().trim_end_matches("</env:") {
                "login/>" => return "<answer>key</answer>".into(),
                "fill/>" => *stock = 1,
                "supply/>" => *stock += 1,
                "buy>key</buy>" if *stock > 0 => *stock -= 1,
                "count/>" => {}
                _ => return FAULT.into(),
            }
            format!("<answer>{stock}</answer>")
        };
        answer(&*session, &request, application).await;
    }
}

/// It sets no correlation ID, so the store's reply must come under the message ID that the desk knows.
async fn desk(session: Arc<dyn Session>, at: Destination, store: Destination, swallows_silence: bool) {
    let mut requests = session.subscribe(&at).await.unwrap();
    let own = session.create(DestinationKind::TemporaryQueue).await.unwrap();
    let mut replies = session.subscribe(&own).await.unwrap();
    while let Ok(Some(request)) = requests.receive().await {
        let mut inner = request.clone();
        (inner.headers.correlation_id, inner.headers.reply_to) = (None, Some(own.clone()));
        if request.headers.reply_to.is_none() {
            tokio::time::sleep(Duration::from_millis(30)).await;
        }
        let sent = session.send(&store, inner, SendOptions::default()).await.unwrap();
        let reply = tokio::time::timeout(Duration::from_secs(1), replies.receive())
            .await
            .ok()
            .map(|it| it.unwrap().unwrap());
        let is_done = reply.map_or(swallows_silence, |reply| {
            reply.headers.correlation_id == sent.headers.message_id
                && !reply.properties.boolean("SOAPJMS_isFault").unwrap()
        });
        answer(&*session, &request, move |_| if is_done { "<answer/>" } else { FAULT }.into()).await;
    }
}

fn explore(model: &str, swallows_silence: bool) -> ExploreResult {
    let (scratch, runtime, mut site) =
        (Scratch::new(), Runtime::new().unwrap(), Site::new(NullProvider::default()));
    let session = runtime.block_on(site.provider.open()).unwrap();
    site.jndi = ["desk", "store", "behind"]
        .map(|name| (name.into(), runtime.block_on(session.create_lasting()).unwrap()))
        .into();
    site.timeout = Duration::from_secs(30);
    runtime.spawn(store(session.clone(), site.jndi["behind"].clone()));
    runtime.spawn(desk(session, site.jndi["desk"].clone(), site.jndi["store"].clone(), swallows_silence));
    scratch.write("model.toml", model);
    play(&site, &scratch)
}

fn play(site: &Site, scratch: &Scratch) -> ExploreResult {
    let scenarios =
        Model::read(&scratch.path("model.toml"), Limits::default()).unwrap().generate(&Generation::default());
    let options =
        Options { most_failures: 1, save: scratch.path("failures"), command: Vec::new(), strict: false };
    site.explore(&scenarios.unwrap(), &options, |_| {}, std::future::pending()).unwrap()
}

#[test]
fn requests_between_deployed_services_are_struck_on_their_way() {
    let sound = explore(MODEL, false);
    assert_eq!(
        sound.conforms(),
        Some(true),
        "{}{:?}",
        sjms::report::explore::text(&sound, false),
        sound.error
    );
    assert_eq!(Some(sound.coverage.transitions.reached), sound.coverage.transitions.of);
    let steps =
        Vec::from_iter(explore(MODEL, true).failures.remove(0).results.into_iter().map(|result| result.step));
    assert_eq!(steps, ["start", "login", "lose requests to store", "buy"]);
}

#[test]
fn a_one_way_request_gets_time_to_do_what_it_must_not() {
    let result = explore(&MODEL.replace("bound = ", "when = "), false);
    assert_eq!(result.failures[0].symptom, "count: //answer, after supply");
    assert_eq!(result.failures[0].results.len(), 2);
}

#[test]
fn where_consumers_cannot_be_seen_a_kill_is_confirmed_by_silence_and_a_restore_gets_time() {
    let (scratch, runtime, mut site) =
        (Scratch::new(), Runtime::new().unwrap(), Site::new(NullProvider::default()));
    let session = runtime.block_on(site.provider.open()).unwrap();
    let (queue, marker) = (runtime.block_on(session.create_lasting()).unwrap(), scratch.path("down"));
    let mut requests = runtime.block_on(session.subscribe(&queue)).unwrap();
    (site.jndi, site.timeout) = ([("echo".into(), queue)].into(), Duration::from_millis(700));
    runtime.spawn(async move {
        while let Ok(Some(request)) = requests.receive().await {
            while marker.exists() {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            answer(&*session, &request, |_| "<a/>".into()).await;
        }
    });
    let explore = |kill: &str| {
        let action = "{ address = 'jms:jndi:echo', request = '<a/>'";
        let service = format!(
            "{{ address = 'jms:jndi:echo', kill = '{kill}', restore = '(sleep 1.5; rm -f down) &' }}"
        );
        scratch.write(
            "model.toml",
            format!(
                "services.echo = {service}\nactions.a = {action} }}\nactions.b = {action}, observer = true }}"
            ),
        );
        play(&site, &scratch)
    };
    let slow = explore("touch down");
    assert_eq!((slow.conforms(), slow.warnings.len(), slow.coverage.states.reached), (Some(true), 0, 3));
    assert!(explore("true").error.unwrap().ends_with("which still answers"));
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_service_is_killed_and_restored_by_the_users_commands() {
    let (scratch, broker, runtime) = (Scratch::new(), RabbitMq::start(), Runtime::new().unwrap());
    let create = async { AmqpProvider::new(&broker.url())?.open().await?.create_lasting().await };
    let (address, url) = (format!("jms:queue:{}", runtime.block_on(create).unwrap().name), broker.url());
    let serve = format!(
        "'{}' serve {address} --provider {url} >/dev/null 2>&1 & echo $! >> pids",
        env!("CARGO_BIN_EXE_sjms")
    );
    let kill = "kill -9 $(tail -n 1 pids)";
    let shell = |command: &str| {
        std::process::Command::new("sh").args(["-c", command]).current_dir(scratch.path("")).status()
    };
    shell(&serve).unwrap();
    scratch.write(
        "model.toml",
        format!(
            "variables.is_warm = false\n\
             services.echo = {{ address = '{address}', kill = '{kill}', restore = \"{serve}\", forgets = ['is_warm'] }}\n\
             [actions.warm]\naddress = '{address}'\nrequest = '<a>{{{{ is_warm }}}}</a>'\neffect.is_warm = true\n\
             checks.'//a' = '{{{{ before.is_warm }}}}'"
        ),
    );
    let result = scratch.sjms(&["explore", "model.toml", "--provider", &url, "--timeout", "30"]);
    scratch.edit("model.toml", kill, "true");
    scratch.edit("model.toml", &serve, "true");
    let unkilled = scratch.sjms(&["explore", "model.toml", "--provider", &url, "--timeout", "1"]);
    assert!(shell(kill).unwrap().success(), "it is left running");
    // Cold or warm while up or restored, and only cold while down.
    result.exits(0).says("5 of 5 states");
    assert!(scratch.read("pids").lines().count() > 1);
    unkilled.exits(3).says("the kill command did not stop the service echo");
}
