//! The inputs: purchase orders, the same on every run.

use std::fmt::Write;

const WORDS: [&str; 8] =
    ["crate", "pears", "walnut", "Zürich", "bolt &amp; nut", "express", "grade A", "loose"];

/// A SOAP 1.1 envelope of about `size` bytes.
pub fn order(size: usize) -> String {
    let mut random = fastrand::Rng::with_seed(size as u64);
    let mut xml = String::from(
        "<soap:Envelope xmlns:soap=\"http://schemas.xmlsoap.org/soap/envelope/\">\n<soap:Body>\n\
         <o:order xmlns:o=\"urn:example:orders\" id=\"A-1042\">\n",
    );
    let end = "</o:order>\n</soap:Body>\n</soap:Envelope>";
    while xml.len() + end.len() < size {
        let [first, second] = [(); 2].map(|()| WORDS[random.usize(..WORDS.len())]);
        let (sku, quantity, cents) = (random.u32(..1_000_000), random.u8(1..), random.u32(..100_000));
        _ = writeln!(
            xml,
            "  <o:item sku=\"S{sku}\"><o:name>{first} {second}</o:name><o:quantity>{quantity}</o:quantity>\
             <o:price currency=\"EUR\">{}.{:02}</o:price></o:item>",
            cents / 100,
            cents % 100
        );
    }
    xml + end
}

/// The same envelope with other namespace prefixes.
pub fn with_prefixes<const N: usize>(xml: &str, old: [&str; N], new: [&str; N]) -> String {
    old.into_iter().zip(new).fold(xml.into(), |xml: String, (old, new)| {
        xml.replace(&format!("<{old}:"), &format!("<{new}:"))
            .replace(&format!("</{old}:"), &format!("</{new}:"))
            .replace(&format!("xmlns:{old}="), &format!("xmlns:{new}="))
    })
}
