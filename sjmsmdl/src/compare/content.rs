//! Matches envelopes and attachments.

use std::collections::{HashMap, HashSet, VecDeque};

use super::Difference;
use super::difference::{ABSENT, show};
use super::matching::media_types_match;
use super::tree::Trees;
use crate::{Attachment, Content, Envelope, Fault};

impl Content {
    /// Every way in which this envelope and its attachments differ from the expected ones.
    ///
    /// Prefixes, attribute order, comments and white space between elements do not count, and header blocks
    /// may be added. MTOM is compared by what it stands for: an `xop:Include` equals the same bytes in base64,
    /// or in a part with another ID.
    pub fn matching(&self, expected: &Self) -> Vec<Difference> {
        let mut differences = match (&expected.envelope, &self.envelope) {
            (None, _) if expected.attachments.is_empty() => return Vec::new(),
            (None, _) => Vec::new(),
            (Some(_), None) => return vec![Difference::new("body/envelope", "a SOAP envelope", ABSENT)],
            (Some(wanted), Some(found)) => self.envelopes(expected, wanted, found),
        };
        if !(self.attachments.is_empty() && expected.attachments.is_empty()) {
            self.attachments(expected, &mut differences);
        }
        differences
    }

    fn envelopes(&self, expected: &Self, wanted: &Envelope, found: &Envelope) -> Vec<Difference> {
        if wanted.version != found.version {
            return vec![Difference::new(
                "body/Envelope",
                format!("SOAP {}", wanted.version),
                format!("SOAP {}", found.version),
            )];
        }
        // All of a binding's fault is free text, but for its subcode.
        let subcode = |envelope: &Envelope| envelope.fault.as_ref().and_then(Fault::binding_subcode);
        if let Some(owed) = subcode(wanted) {
            let got = subcode(found).map_or(ABSENT, Into::into);
            return Vec::from_iter(
                (subcode(found) != Some(owed)).then(|| Difference::new("body/Fault", owed.to_string(), got)),
            );
        }
        if wanted.markup() == found.markup() && expected.attachments == self.attachments {
            return Vec::new();
        }
        Trees::new(expected, self).compare(wanted, found)
    }

    /// Compares the attachments that stand on their own. Those that MTOM includes belong to the envelope.
    fn attachments(&self, expected: &Self, differences: &mut Vec<Difference>) {
        let path = |attachment: &Attachment| format!("body/attachment[{}]", attachment.id);
        let mut unmatched: HashMap<&str, VecDeque<&Attachment>> = HashMap::new();
        let standing: Vec<_> = self.standing_attachments(expected.envelope.is_some()).collect();
        for found in &standing {
            unmatched.entry(&found.id).or_default().push_back(found);
        }
        for wanted in expected.standing_attachments(true) {
            let Some(found) = unmatched.get_mut(&*wanted.id).and_then(VecDeque::pop_front) else {
                differences.push(Difference::new(
                    path(wanted),
                    format!("{} bytes", wanted.data.len()),
                    ABSENT,
                ));
                continue;
            };
            if !media_types_match(&wanted.content_type, &found.content_type) {
                let [expected, got] =
                    [wanted, found].map(|part| show(Some(&part.content_type.as_str().into())));
                differences.push(Difference::new(path(wanted) + "/content-type", expected, got));
            }
            if wanted.data != found.data {
                differences.push(Difference::of_bytes(path(wanted), &wanted.data, &found.data));
            }
        }
        for found in standing {
            if let Some(extra) = unmatched.get_mut(&*found.id).and_then(VecDeque::pop_front) {
                differences.push(Difference::new(path(extra), ABSENT, format!("{} bytes", extra.data.len())));
            }
        }
    }

    fn standing_attachments(&self, skip_included: bool) -> impl Iterator<Item = &Attachment> {
        let included: HashSet<_> =
            self.envelope.iter().filter(|_| skip_included).flat_map(Envelope::included_ids).collect();
        self.attachments.iter().filter(move |attachment| !included.contains(&attachment.id))
    }
}
