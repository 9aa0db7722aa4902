//! What every page has.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Should a message ever be taken for markup, it could still fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn frame(kind: &str, title: &str, verdict: &Markup, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · SOAP over JMS 1.0" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { p .quiet { "W3C SOAP over JMS 1.0 · " (kind) } h1 { (title) } (verdict) }
                (body)
            }
        }
    };
    page.into_string() + "\n"
}

/// A verdict, with the facts of its run. `caveat` is the class and the words for a pass that has one.
pub fn banner(
    conforms: Option<bool>,
    caveat: Option<(&str, &str)>,
    details: &Markup,
    facts: &[(&str, String)],
) -> Markup {
    let (class, word) = match conforms {
        Some(true) => caveat.unwrap_or(("passed", "Passed")),
        Some(false) => ("failed", "Failed"),
        None => ("errored", "No verdict"),
    };
    html! {
        div .verdict .(class) { strong { (word) } (details) }
        dl .facts { @for (name, fact) in facts { div { dt { (name) } dd { (fact) } } } }
    }
}
