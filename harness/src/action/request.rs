//! The template of a request, which gives an envelope.

use jms::Bytes;
use sjmsmdl::{LimitExceeded, Limits, Payload, SoapVersion};

use super::template::{Template, Values};

/// It is well-formed only where any escaped text is: not in a name, a reference or a comment.
const ANY_TEXT: &str = "&amp;--";

pub struct Request {
    pub template: Template,
    /// The version, if the template is that of a whole envelope and is well-formed with any values. To parse each
    /// request would take a third of the time to send it.
    proven: Option<SoapVersion>,
    /// For a payload that has no envelope.
    default: SoapVersion,
    limits: Limits,
}

impl Request {
    pub fn new(text: &str, default: SoapVersion, limits: Limits) -> Result<Self, String> {
        // The text is decoded, so a charset that a declaration names would mislead.
        let declared = text.trim_start().strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>"));
        let text = declared.map_or(text, |(_, markup)| markup);
        let template = Template::xml(text)?;
        let Some((envelope, version)) = prove(text.trim(), default, &limits) else {
            return Ok(Self { template, proven: None, default, limits });
        };
        Ok(Self { template: Template::xml(&envelope)?, proven: Some(version), default, limits })
    }

    pub fn fill(&self, values: &Values) -> Result<(Payload, SoapVersion), String> {
        let text = self.template.fill(values).map_err(|cause| format!("the request: {cause}"))?;
        match self.proven {
            _ if text.len() > self.limits.body => Err(LimitExceeded::Body(self.limits.body).to_string()),
            Some(version) => Ok((Payload::new(text), version)),
            None => Payload::read(&Bytes::from(text), self.default, &self.limits)
                .map_err(|cause| format!("the request, once filled: {cause}")),
        }
    }
}

/// The template in its envelope, if values can only ever be text in it.
fn prove(text: &str, default: SoapVersion, limits: &Limits) -> Option<(String, SoapVersion)> {
    let mut pieces = text.split("{{");
    let mut sample = pieces.next()?.to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}")?;
        let is_a_name = expression.trim().chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        // The value might end in the ]] that a > must not follow.
        (is_a_name && !rest.trim_start_matches(']').starts_with('>')).then_some(())?;
        sample.extend([ANY_TEXT, rest]);
    }
    (!sample.contains("{%") && !sample.contains("{#")).then_some(())?;
    let (payload, version) = Payload::read(&sample.clone().into(), default, limits).ok()?;
    // Not every text can be a namespace.
    let document = sjmsmdl::roxmltree::Document::parse(&payload.envelope).ok()?;
    document
        .descendants()
        .flat_map(|node| node.namespaces())
        .all(|it| !it.uri().contains("&--"))
        .then_some(())?;
    match payload.envelope.clone() {
        whole if whole == sample => Some((text.into(), version)),
        wrapped => (wrapped == version.wrap(&sample)).then(|| (version.wrap(text), version)),
    }
}

#[cfg(test)]
mod tests {
    use sjmsmdl::Content;

    use super::*;

    #[test]
    fn a_request_that_is_made_is_well_formed_wherever_its_value_stands() {
        let whole = SoapVersion::Soap12.wrap("<a>{{ v }}</a>");
        let proven = [
            "<a b='{{ v }}'>{{v}}{{ v }}</a>",
            "<?xml version='1.0'?>\n<a><![CDATA[{{ v }} ]]></a>\n",
            &whole,
        ];
        let others = [
            "<{{ v }}/>",
            "<a {{ v }}='1'/>",
            "<a><!--{{ v }}--></a>",
            "<a>&{{ v }};</a>",
            "<a>{{ v }}></a>",
            "<p:a xmlns:p='{{ v }}'/>",
            "<a>{{ v | safe }}</a>",
            "<a>{% if v == 'x' %}<b>{% endif %}</a>",
            "<!-- c --><a/>",
        ];
        for text in proven.into_iter().chain(others) {
            let request = Request::new(text, SoapVersion::Soap11, Limits::DEFAULT).unwrap();
            assert_eq!(request.proven.is_some(), proven.contains(&text), "{text}");
            for value in ["", "x", "a b", "<", "--", "]]", "]]>", "'", "amp"] {
                let mut values = Values::default();
                values.set("v", value);
                let Ok((payload, version)) = request.fill(&values) else { continue };
                let content = Content::of(&payload, &Limits::DEFAULT).expect(text);
                assert_eq!(content.envelope.unwrap().version, version);
            }
        }
    }
}
