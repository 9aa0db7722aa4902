//! Keeps passwords out of everything that is printed or saved.

mod names;
mod text;
mod uri;
mod xml;

pub use text::mask_text;
pub use uri::{mask, mask_setting};

pub(crate) use names::{is_secret, may_be_secret};
pub(crate) use uri::holds_secret;
pub(crate) use xml::mask_xml;

const MASK: &str = "***";
