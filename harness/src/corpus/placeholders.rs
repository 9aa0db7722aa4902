//! What a case leaves to the party that runs it.

use jms::Bytes;
use party::JndiProvider;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use quick_xml::escape::escape;
use sjmsmdl::unknown_name;

/// What fills the placeholders in each party's inputs.
#[derive(Default, PartialEq)]
pub struct Placeholders {
    pub client: JndiProvider,
    pub service: JndiProvider,
}

/// `:` and `/` stay as they are in an address, since that is how people write a `jndiURL`.
const IN_ADDRESS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':').remove(b'/');

/// The text of a setting, or of an address, with each `${...}` filled in.
pub fn fill(text: &str, jndi: &JndiProvider, is_address: bool) -> Result<String, String> {
    let mut pieces = text.split("${");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (value, rest) = match piece.split_once('}').unwrap_or((piece, "")) {
            ("jndi.factory", rest) => (&jndi.factory, rest),
            ("jndi.url", rest) => (&jndi.url, rest),
            (other, _) => return Err(unknown_name("placeholder", other, &["jndi.factory", "jndi.url"])),
        };
        filled +=
            &if is_address { utf8_percent_encode(value, IN_ADDRESS).to_string() } else { value.clone() };
        filled += rest;
    }
    Ok(filled)
}

/// A WSDL with our placeholders filled in, if it is in UTF-8. Any others are the WSDL's own matter.
pub fn fill_wsdl(wsdl: Bytes, jndi: &JndiProvider) -> Bytes {
    let Ok(text) = str::from_utf8(&wsdl) else { return wsdl };
    text.replace("${jndi.factory}", &escape(&jndi.factory)).replace("${jndi.url}", &escape(&jndi.url)).into()
}
