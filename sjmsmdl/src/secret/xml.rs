//! Keeps passwords out of the bodies of live messages, which may be broken XML.

use std::collections::HashMap;

use super::{MASK, is_secret, mask};

/// The text with `***` for all that stands in an element which is named for a secret, and for each password in a URL.
pub fn mask_xml(xml: &str) -> String {
    // A document may be carried as the text of another.
    mask_between(&mask_between(xml, "<"), "&lt;")
}

/// `opening` is what starts a tag.
fn mask_between(xml: &str, opening: &str) -> String {
    let mut pieces = xml.split(opening);
    // A large document has few names.
    let mut names = HashMap::new();
    let mut is_secret = |name| *names.entry(name).or_insert_with(|| is_secret(name));
    let (mut masked, mut secret) = (pieces.next().unwrap_or_default().to_owned(), None);
    for piece in pieces {
        let ends = [
            piece.find('>').map(|at| at + 1),
            (opening != "<").then(|| piece.find("&gt;")).flatten().map(|at| at + 4),
        ];
        let length =
            if piece.starts_with(CDATA) { Some(CDATA.len()) } else { ends.into_iter().flatten().min() };
        let (tag, rest) = piece.split_at(length.unwrap_or_default());
        let inside = tag.trim_end_matches('>').trim_end_matches("&gt;");
        let name = inside.split_ascii_whitespace().next().unwrap_or_default();
        match secret {
            Some(open) if name.strip_prefix('/') == Some(open) => secret = None,
            None if !name.starts_with(['/', '!', '?']) && !inside.ends_with('/') && is_secret(name) => {
                secret = Some(name)
            }
            _ => {}
        }
        let (text, after) = rest.split_at(rest.find("]]>").unwrap_or(rest.len()));
        masked.extend([opening, tag]);
        if secret.is_some() && !text.trim().is_empty() {
            masked += MASK;
        } else if text.contains("://") {
            masked.extend(text.split_inclusive(char::is_whitespace).map(mask_url));
        } else {
            masked += text;
        }
        masked += after;
    }
    masked
}

const CDATA: &str = "![CDATA[";

fn mask_url(word: &str) -> String {
    let url = word.trim_end();
    if url.contains("://") { format!("{}{}", mask(url), &word[url.len()..]) } else { word.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_named_for_a_secret_is_masked_and_nothing_else() {
        for xml in [
            "<UsernameToken>\n<s:Password Type='t'>X</s:Password>k<pwd/>k<secret:a>k</secret:a></UsernameToken>",
            "<api-key>X</api-key><api_key>X</api_key><APIKey><![CDATA[X]]></APIKey><pwd>X",
            "<password>\n <value>X</value><!-- c -->X</password><a>see ftp://u:X@h/ now</a>",
            "<a>&lt;password&gt;X&lt;/password&gt;k&lt;pass>X&lt;/pass></a><b><![CDATA[<pwd>X</pwd>k]]></b>",
            "<secretary>k</secretary><boardingPass>k</boardingPass><pageToken>k</pageToken><authToken>X</authToken>",
        ] {
            assert_eq!(mask_xml(xml), xml.replace('X', MASK));
        }
    }
}
