//! Load tests of services that misbehave in known ways, through the library.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sjms::jms::{Body, Message, Provider, Session};
use sjms::live::Site;
use sjms::load::{Count, LoadResult, Options, Plan, Row};
use sjms::{Application, Endpoint, NullProvider, ReferenceService};
use sjmsmdl::{Context, Limits};
use tokio::time::sleep;

use crate::support::*;

const ACTION: &str = r#"
[actions.order]
address = "jms:jndi:orders"
request = "<order>{{ pass }}</order>"
checks = { "//order" = "{{ pass }}" }
"#;

/// The text of each request, in the order of arrival.
type Seen = Vec<String>;

fn text(message: &Message) -> String {
    String::from_utf8(message.body.data().unwrap().to_vec()).unwrap()
}

async fn echo(request: &Message) -> Message {
    let session = NullProvider::default().open().await.unwrap();
    let (mut request, echo): (_, Application) = (request.clone(), Arc::new(|payload| payload));
    request.headers.reply_to = Some(session.create_lasting().await.unwrap());
    let (service, endpoint, nothing) = (ReferenceService::default(), Endpoint::default(), Context::default());
    service.respond(&*session, &request, &endpoint, &nothing, &echo).await.unwrap().unwrap()
}

/// `spoil` gets the number of each request from 1, the time since the first, and the right reply. It gives a delay, and
/// what to send after it.
fn run_in(
    scratch: &Scratch,
    plan: &str,
    spoil: impl Fn(usize, Duration, Message) -> (Duration, Vec<Message>) + Send + 'static,
) -> (LoadResult, Seen) {
    let (runtime, provider) = (tokio::runtime::Runtime::new().unwrap(), NullProvider::default());
    let session: Arc<dyn Session> = runtime.block_on(provider.open()).unwrap();
    let queue = runtime.block_on(session.create_lasting()).unwrap();
    let (mut requests, seen) =
        (runtime.block_on(session.subscribe(&queue)).unwrap(), Arc::new(Mutex::new(Vec::new())));
    let record = seen.clone();
    runtime.spawn(async move {
        let mut first = None;
        for number in 1.. {
            let request = requests.receive().await.unwrap().unwrap();
            record.lock().unwrap().push(text(&request));
            let Some(to) = request.headers.reply_to.clone() else { continue };
            let reply = echo(&request).await;
            let (delay, replies) = spoil(number, first.get_or_insert_with(Instant::now).elapsed(), reply);
            let session = session.clone();
            tokio::spawn(async move {
                sleep(delay).await;
                for reply in replies {
                    _ = session.send(&to, reply, request.headers.send_options()).await;
                }
            });
        }
    });
    scratch.write("plan.toml", plan);
    let plan = Plan::read(&scratch.path("plan.toml"), Limits::default()).unwrap();
    let mut site = Site::new(provider);
    site.jndi.insert("orders".into(), queue);
    site.timeout = plan.timeout.unwrap_or(Duration::from_secs(30));
    let options = Options { save: scratch.path("replies"), ..Options::default() };
    let result = site.load(plan, &options, |_| {}, std::future::pending()).unwrap();
    (result, seen.lock().unwrap().clone())
}

fn run(
    plan: &str,
    spoil: impl Fn(usize, Duration, Message) -> (Duration, Vec<Message>) + Send + 'static,
) -> (LoadResult, Seen) {
    run_in(&Scratch::new(), plan, spoil)
}

fn sound(_: usize, _: Duration, reply: Message) -> (Duration, Vec<Message>) {
    (Duration::ZERO, vec![reply])
}

/// Answers nothing from the first second to the third.
fn stalling(_: usize, elapsed: Duration, reply: Message) -> (Duration, Vec<Message>) {
    let is_stalled = elapsed >= Duration::from_secs(1);
    (if is_stalled { Duration::from_secs(3).saturating_sub(elapsed) } else { Duration::ZERO }, vec![reply])
}

fn edited(reply: &Message, old: &str, new: &str) -> Message {
    Message { body: Body::Bytes(text(reply).replace(old, new).into()), ..reply.clone() }
}

fn counts(row: &Row) -> Vec<(Count, u64)> {
    row.counts.clone().into_iter().filter(|(_, count)| *count > 0).collect()
}

#[test]
fn a_stall_shows_in_the_percentiles_of_a_rate() {
    let (result, _) =
        run(&format!("{ACTION}[[stages]]\nrate = 100\nseconds = 4\n[[thresholds]]\np90-ms = 1000"), stalling);
    let row = result.total();
    assert_eq!(counts(&row), [(Count::Sent, 400), (Count::Ok, 400)]);
    // Half of the requests wait, evenly from nothing to two seconds.
    for (percent, waited) in [(75.0, 1_000.0), (90.0, 1_600.0), (99.0, 1_960.0)] {
        let measured = row.from_schedule.percentile(percent).unwrap();
        assert!((waited - 100.0..waited + 900.0).contains(&measured), "p{percent} is {measured}");
    }
    assert_eq!(result.conforms(), Some(false));
}

#[test]
fn a_stall_shows_though_it_keeps_requests_from_being_sent() {
    let actor = "[actors.one]\nactions = ['order']\nthink = 0.005\n";
    for stage in ["users = 2", "rate = 100\nmost-users = 1"] {
        let (result, _) = run(&format!("{ACTION}{actor}[[stages]]\n{stage}\nseconds = 4"), stalling);
        let row = result.total();
        let [from_schedule, from_send] =
            [&row.from_schedule, &row.from_send].map(|latency| latency.percentile(90.0).unwrap());
        assert!(from_schedule > 1_000.0 && from_send < 500.0, "{stage}: {from_schedule} and {from_send}");
        assert_eq!(
            result.warnings().concat().contains("most-users were under way"),
            stage.starts_with("rate")
        );
    }
}

#[test]
fn a_rate_that_is_out_of_reach_is_reported() {
    let (mut result, _) =
        run(&format!("{ACTION}[[stages]]\nrate = 5000000\nseconds = 0.2\nmost-users = 50"), sound);
    let (arrivals, warnings) = (result.stages[0].arrivals.unwrap(), result.warnings().concat());
    assert_eq!((arrivals.due, arrivals.made), (1_000_000, result.total().count(Count::Ok)));
    assert!(
        warnings.contains("the rate was not reached") && warnings.contains("ms late or more"),
        "{warnings}"
    );
    assert_eq!((arrivals.dropped, result.conforms()), (arrivals.due - arrivals.made, None));
    result.strict = true;
    assert_eq!(result.conforms(), Some(false));
}

#[test]
fn each_kind_of_trouble_is_counted_apart_and_in_its_own_stage() {
    let stages = "[[stages]]\nrate = 100\nseconds = 0.1\n[[stages]]\nrate = 5\nseconds = 1.6";
    let (result, seen) = run(&format!("timeout = 2\n{ACTION}{stages}"), |number, _, mut reply| {
        let fault = "<env:Fault><faultcode>env:Server</faultcode><faultstring>full</faultstring></env:Fault>";
        match number {
            1 => return (Duration::ZERO, Vec::new()),
            2 => return (Duration::from_millis(2_600), vec![reply]),
            3 => return (Duration::ZERO, vec![reply.clone(), reply]),
            4 => reply.headers.correlation_id = Some("ID:other".into()),
            5 => _ = reply.properties.remove("SOAPJMS_bindingVersion"),
            6 => reply = edited(&reply, ">6<", ">7<"),
            7 => {
                reply = edited(&reply, "<order>7</order>", fault);
                reply.properties.insert("SOAPJMS_isFault", true);
            }
            8 => _ = reply.properties.insert("SOAPJMS_isFault", "false"),
            _ => {}
        }
        (Duration::ZERO, vec![reply])
    });
    use Count::*;
    let first = &result.stages[0].actions[0];
    let apart = [
        (TimedOut, 3),
        (Fault, 1),
        (Violation, 1),
        (Mismatch, 1),
        (Late, 1),
        (Duplicate, 1),
        (Miscorrelated, 1),
        (Warned, 1),
    ];
    assert_eq!(counts(first), [&[(Sent, 10), (Ok, 4)], &apart[..]].concat());
    assert_eq!(counts(&result.stages[1].actions[0]), [(Sent, 8), (Ok, 8)]);
    assert!(first.from_schedule.percentile(75.0).unwrap() >= 2_000.0, "a time-out is in the percentiles");
    let told = sjms::report::load::text(std::slice::from_ref(&result));
    for words in
        ["expected 6, got 7", "a fault, Server: full", "binding-version-present", "looks like a message ID"]
    {
        assert!(told.contains(words), "{words} is not in\n{told}");
    }
    assert_eq!(std::collections::BTreeSet::from_iter(&seen).len(), 18, "each is sent");
    assert_eq!((seen.len(), result.conforms()), (18, Some(false)), "and none twice");
}

#[test]
fn thresholds_set_the_verdict_and_cover_only_what_they_name() {
    let stages = "[[stages]]\nrate = 100\nseconds = 0.1\n".repeat(2);
    for (thresholds, conforms) in [
        ("p99-ms = 20000", false),
        ("failed-percent = 10", true),
        ("failed-percent = 9.9", false),
        ("failed-percent = 10\nstage = 1", false),
        ("failed-percent = 10\nstage = 2\naction = 'order'", true),
        ("failed-percent = 10\nok-per-second = 101", false),
        ("failed-percent = 10\nmax-ms = 49", false),
    ] {
        let (result, _) =
            run(&format!("{ACTION}{stages}[[thresholds]]\n{thresholds}"), |number, _, reply| match number {
                15 => (Duration::from_millis(50), vec![edited(&reply, "<order>", "<order>x")]),
                _ => (Duration::ZERO, vec![reply]),
            });
        assert_eq!(result.conforms(), Some(conforms), "{thresholds}");
    }
}

#[test]
fn a_duplicate_alone_fails_and_a_reply_that_cannot_be_read_leaves_no_verdict() {
    let plan = format!("{ACTION}[[stages]]\nrate = 1\nseconds = 0.01");
    assert_eq!(
        run(&plan, |_, _, reply| (Duration::ZERO, vec![reply.clone(), reply])).0.conforms(),
        Some(false)
    );
    let (result, _) = run(&plan, |_, _, mut reply| {
        reply.properties.insert("SOAPJMS_contentEncoding", "br");
        (Duration::ZERO, vec![reply])
    });
    assert_eq!((result.total().count(Count::Errored), result.conforms()), (1, None));
}

#[test]
fn actors_go_by_weight_with_rows_in_turn_and_values_from_replies() {
    let plan = r#"
        tables.people.file = "people.csv"
        [actions.login]
        address = "jms:jndi:orders"
        request = "<login>{{ people.name }}</login>"
        take = { session = "concat(//login[. = $people.name], '!')" }
        [actions.buy]
        address = "jms:jndi:orders"
        request = "<buy>{{ session }}</buy>"
        [actions.look]
        address = "jms:jndi:orders"
        request = "<look/>"
        one-way = true
        [actors.buyer]
        actions = ["login", "buy"]
        [actors.visitor]
        weight = 3
        actions = ["look"]
        [[stages]]
        rate = 4
        seconds = 3
    "#;
    let scratch = Scratch::new();
    scratch.write("people.csv", "Name\nA & B\n<it's>\n");
    let (result, seen) = run_in(&scratch, plan, sound);
    let bodies = seen.iter().map(|request| request.split("Body>").nth(1).unwrap().trim_end_matches("</env:"));
    let (looks, others): (Vec<_>, Vec<_>) = bodies.partition(|body| *body == "<look/>");
    let [first, second] = ["A &amp; B", "&lt;it&apos;s&gt;"]
        .map(|name| [format!("<login>{name}</login>"), format!("<buy>{name}!</buy>")]);
    assert_eq!((looks.len(), result.conforms()), (9, Some(true)));
    assert_eq!(others, [&first[..], &second, &first].concat());
}

#[test]
fn a_burst_goes_out_before_any_reply_and_keeps_each_one() {
    let scratch = Scratch::new();
    for name in ["=a.xml", "b.xml", "c.xml"] {
        scratch.write(
            &format!("in/{name}"),
            format!("<order><password>hush</password>{{{{ {name} }}}}</order>"),
        );
    }
    let plan = "timeout = 2\nactions.order.address = 'jms:jndi:orders'\n[[stages]]\nburst = 'in'";
    for folder in ["burst", "burst-2"] {
        run_in(&scratch, plan, |number, _, reply| {
            (Duration::from_secs(1), Vec::from_iter((number < 3).then_some(reply)))
        });
        let timings = scratch.read(&format!("replies/{folder}/timings.csv"));
        let rows = Vec::from_iter(timings.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| [row[0], row[1]])),
            [["'=a.xml", "ok"], ["b.xml", "ok"], ["c.xml", "timed_out"]]
        );
        assert!(
            rows.iter()
                .all(|row| row[2].parse::<f64>().unwrap() < 1e3 && row[4].parse::<f64>().unwrap() >= 1e3),
            "{timings}"
        );
        assert!(
            scratch.read(&format!("replies/{folder}/b.xml")).contains("<password>***</password>{{ b.xml }}")
        );
        assert!(!scratch.path(&format!("replies/{folder}/c.xml")).exists());
    }
}

#[test]
fn a_generator_that_cannot_keep_up_says_so() {
    let request = "<a>{% for i in range(5000) %}<b/>{% endfor %}</a>";
    let plan = format!(
        "[actions.a]\naddress = 'jms:jndi:orders'\none-way = true\nrequest = '{request}'\n[[stages]]\nrate = 5000\nseconds = 0.5"
    );
    let warnings = run(&plan, sound).0.warnings().concat();
    assert!(warnings.contains("the generator itself is the limit"), "{warnings}");
}

#[test]
fn users_give_no_more_load_than_they_could() {
    let slow = |_, _, reply| (Duration::from_millis(900), vec![reply]);
    let (result, _) = run(&format!("{ACTION}[[stages]]\nusers = 10\nseconds = 1"), slow);
    assert!(result.total().ok_per_second(result.stages[0].seconds) <= 10.0 / 0.9);

    let actors = "[actions.late]\naddress = 'jms:jndi:orders'\nrequest = '<a/>'\n[actors.one]\nactions = ['order', 'late']\nthink = 10\n";
    let (result, seen) = run(&format!("{ACTION}{actors}[[stages]]\nusers = 100\nseconds = 0.95"), sound);
    assert_eq!((seen.len(), result.conforms()), (10, None));
    assert!(result.warnings().concat().contains("no user came to send late"));
}

#[test]
fn no_check_shows_a_password() {
    let request = "request = '<a><name>ann</name><password>hunter2</password></a>'";
    let checks = "checks = { '//password/text()' = 'swordfish', '//a' = 'x' }";
    let (result, _) = run(
        &format!(
            "[actions.a]\naddress = 'jms:jndi:orders'\n{request}\n{checks}\n[[stages]]\nrate = 1\nseconds = 0.1"
        ),
        sound,
    );
    let saved = result.to_json().to_string();
    assert!(
        saved.contains("got ann***") && !saved.contains("hunter2") && !saved.contains("swordfish"),
        "{saved}"
    );
}
