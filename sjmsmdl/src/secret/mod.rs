//! Keeps passwords out of everything that is printed or saved.

mod names;
mod text;
mod uri;
mod xml;

pub use names::may_be_secret;
pub use text::mask_text;
pub use uri::{mask, mask_setting};

pub(crate) use uri::holds_secret;
pub(crate) use xml::mask_xml;

use names::is_secret;

const MASK: &str = "***";
