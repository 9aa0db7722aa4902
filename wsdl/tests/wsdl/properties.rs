//! The stylesheets against the library's own reading of addresses and ranks, on seeded inputs.

use fastrand::Rng;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sjms_wsdl::Selection;
use sjmsmdl::{Context, WsdlSettings};

use crate::support::*;

const NAMES: [&str; 6] =
    ["replyToName", "topicReplyToName", "jndiURL", "jndiConnectionFactoryName", "jndi-a", "jndi-a.b"];

#[test]
fn the_settings_in_effect_are_those_of_a_context() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let (mut text, mut levels) =
            (rng.choice([WSDL11, WSDL20]).unwrap().to_owned(), WsdlSettings::default());
        for (mark, settings) in [
            ("<!--port-->", &mut levels.port),
            ("<!--service-->", &mut levels.service),
            ("<!--binding-->", &mut levels.binding),
        ] {
            for _ in 0..rng.usize(..4) {
                let (name, value) = (rng.choice(NAMES).unwrap(), format!("é\\  {}", rng.u8(..)));
                let element = match name.strip_prefix("jndi-") {
                    Some(name) => format!(r#"<j:jndiContextParameter name="{name}" value="{value}"/>{mark}"#),
                    None => format!("<j:{name}>\n {value} </j:{name}>{mark}"),
                };
                text = edited(&text, &[(mark, &element)]);
                settings.set(name, value).unwrap();
            }
        }
        let parameter = |_| {
            let name = rng.choice(NAMES).unwrap().replace('a', rng.choice(["a", "%61"]).unwrap());
            let value: String = (0..rng.usize(..5))
                .map(|_| rng.choice(['\u{7f}', '\u{7ff}', '\u{ffff}', char::MAX]).unwrap())
                .collect();
            let value: String = value.chars().map(|most| rng.char(..=most)).collect();
            format!("{name}={}", utf8_percent_encode(&value, NON_ALPHANUMERIC))
        };
        let address = format!("jms:queue:orders?own=1&{}", Vec::from_iter((0..3).map(parameter)).join("&"));
        let text = edited(&text, &[("jms:queue:orders", &address.replace('&', "&amp;"))]);

        let context = Context { wsdl: Some(levels), ..Context::new(address.parse().unwrap()) };
        let port = read(&text).ports().unwrap().remove(0);
        for name in NAMES {
            let found = port
                .settings
                .iter()
                .filter(|setting| setting.name == name)
                .map(|setting| ((&*setting.value).into(), setting.from));
            assert_eq!(
                Vec::from_iter(found),
                Vec::from_iter(context.setting(name)),
                "seed {seed}: {name} in {text}"
            );
        }
    }
}

#[test]
fn a_damaged_wsdl_is_judged_and_passes_only_with_a_port() {
    let mut passes = 0;
    for seed in 0..3_000 {
        let mut rng = Rng::with_seed(seed);
        let model = rng.choice([WSDL11, WSDL20]).unwrap();
        let text = testkit::generate::damaged(&mut rng, model);
        let Ok(wsdl) = read_within(&[("a.wsdl", &text)], &Default::default()) else { continue };
        let described =
            wsdl.describe(&Selection::default()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        if verdict(&wsdl) == Some(true) {
            assert!(described.is_some(), "seed {seed}: {text}");
            passes += 1;
        }
    }
    assert!(passes > 50, "{passes}");
}
