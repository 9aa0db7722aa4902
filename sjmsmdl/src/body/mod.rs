//! The layers of a body, from the outside in: content coding, MIME, charset, SOAP envelope.

mod charset;
mod content;
mod envelope;
mod fault;
mod media_type;
mod multipart;
mod payload;
mod reader;

pub use charset::Charset;
pub use content::Content;
pub use envelope::{Envelope, SoapVersion};
pub use fault::{Fault, QName};
pub use payload::{Attachment, Packaging, Payload, gzip};

pub(crate) use charset::Sniffed;
pub(crate) use envelope::included_id;
pub(crate) use media_type::MediaType;
