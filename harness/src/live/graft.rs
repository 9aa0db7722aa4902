//! Puts the user's request into the XML of a case, and keeps what is special about that, be it broken.

use sjmsmdl::roxmltree::Node;
use sjmsmdl::{Description, Envelope, rules};

/// The `document` of a case's message with the `request` in it. `None` if it has no place for it.
pub fn graft(document: &str, case: &Description<'_>, request: &Envelope) -> Option<String> {
    let is_sound = case
        .findings
        .iter()
        .all(|finding| *finding.rule != rules::ENVELOPE_STRUCTURE && *finding.rule != rules::ENVELOPE_PLAIN);
    let plain = case
        .content
        .envelope
        .as_ref()
        .filter(|own| is_sound && own.version == request.version && own.child("Header").is_none());
    let mut grafted = match plain {
        Some(own) => document.replacen(own.markup(), request.markup(), 1),
        None => transplant(document, request)?,
    };
    // A test of a charset needs the characters that tell it from another.
    let special = String::from_iter(document.chars().filter(|c| !c.is_ascii() && *c != '\u{feff}'));
    if !special.is_empty() {
        grafted.insert_str(grafted.rfind("</")?, &format!("<!-- {special} -->"));
    }
    Some(grafted)
}

/// Replaces what the Body holds, and adds the header blocks.
fn transplant(document: &str, request: &Envelope) -> Option<String> {
    // One that has attributes may be signed.
    let body = request.child("Body").filter(|body| body.attributes().len() == 0)?;
    let start = document.find("Body>")? + "Body>".len();
    let end = document[..document.rfind("Body>")?].rfind("</").filter(|end| *end >= start)?;
    let tag = document[..start].rfind('<')?;
    // The defect is in the payload.
    if document[start..end].contains('<')
        && sjmsmdl::roxmltree::Document::parse(document[start..end].trim()).is_err()
    {
        return None;
    }
    let mut grafted = [&document[..start], &children(body), &document[end..]].concat();
    let blocks = request.child("Header").map(children).unwrap_or_default();
    match document[..tag].find("Header>") {
        _ if blocks.is_empty() => {}
        Some(at) => grafted.insert_str(at + "Header>".len(), &blocks),
        None => {
            let prefix = &document[tag + 1..start - "Body>".len()];
            grafted.insert_str(tag, &format!("<{prefix}Header>{blocks}</{prefix}Header>"));
        }
    }
    Some(grafted)
}

/// The child elements, each with the namespaces that it had from its ancestors.
fn children(parent: Node<'_, '_>) -> String {
    let text = parent.document().input_text();
    let default = parent.default_namespace().unwrap_or_default();
    let prefixed =
        parent.namespaces().filter_map(|found| Some((format!("xmlns:{}", found.name()?), found.uri())));
    let inherited = Vec::from_iter(prefixed.chain([("xmlns".into(), default)]));
    let standing_alone = |child: Node<'_, '_>| {
        let markup = &text[child.range()];
        let (name, rest) =
            markup.split_at(markup.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or_default());
        let own =
            Vec::from_iter(rest.split('>').next().unwrap_or_default().split([' ', '\t', '\r', '\n', '=']));
        let lacking = inherited.iter().filter(|(attribute, _)| !own.contains(&attribute.as_str()));
        let declared =
            lacking.map(|(attribute, uri)| format!(r#" {attribute}="{}""#, quick_xml::escape::escape(*uri)));
        [name, &String::from_iter(declared), rest].concat()
    };
    parent.children().filter(Node::is_element).map(standing_alone).collect()
}
