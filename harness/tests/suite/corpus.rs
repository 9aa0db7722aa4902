//! What the built-in corpus must cover.

use std::collections::BTreeSet;

use sjms::corpus::Corpus;
use sjmsmdl::{Limits, Subcode};
use strum::VariantArray;

use crate::support::testcases;

#[test]
fn the_built_in_corpus_is_the_one_on_disk() {
    let ids = |corpus: Corpus| corpus.cases().iter().map(|case| case.id().to_owned()).collect::<Vec<_>>();
    assert_eq!(ids(Corpus::built_in()), ids(Corpus::open(&[testcases()]).unwrap()));
}

#[test]
fn every_known_w3c_test_has_a_case() {
    let corpus = Corpus::built_in();
    let ours: BTreeSet<u32> = corpus
        .cases()
        .iter()
        .filter_map(|case| case.load(&Limits::DEFAULT).unwrap().w3c_test?.parse().ok())
        .collect();
    let theirs = (1..=16).chain([101, 102]).chain(1001..=1004).chain(1006..=1009).chain(1101..=1109);
    assert_eq!(theirs.filter(|number| !ours.contains(number)).collect::<Vec<_>>(), [0u32; 0]);
}

#[test]
fn every_subcode_is_expected_in_each_version_where_it_applies() {
    let responses = Corpus::open(&[testcases()]).unwrap();
    let responses: Vec<_> = responses
        .cases()
        .iter()
        .filter_map(|case| std::fs::read_to_string(case.path().join("response.xml")).ok())
        .collect();
    for subcode in Subcode::VARIANTS {
        for version in ["1.1", "1.2"]
            .into_iter()
            .filter(|version| (*subcode, *version) != (Subcode::MismatchedSoapAction, "1.1"))
        {
            let expects = |text: &String| {
                text.contains(&format!(">{subcode}<")) && text.contains(&format!("<soap-version>{version}<"))
            };
            assert!(responses.iter().any(expects), "{subcode} in SOAP {version}");
        }
    }
}
