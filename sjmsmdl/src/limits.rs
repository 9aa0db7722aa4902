/// The most that the parser takes on. Input past a limit is refused, not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes in a body, before and after gzip is undone.
    pub body: usize,
    /// Levels of nested elements.
    pub depth: usize,
    /// Attributes on one element, namespace declarations included.
    pub attributes: usize,
    /// MIME parts in a body.
    pub parts: usize,
    /// Bytes in a URI.
    pub uri: usize,
}

impl Limits {
    /// 128 MiB, 1,000 levels, 1,000 attributes, 10,000 parts and 64 KiB.
    pub const DEFAULT: Self =
        Self { body: 128 << 20, depth: 1_000, attributes: 1_000, parts: 10_000, uri: 64 << 10 };

    /// The largest file that is worth reading: a body at its limit, with every byte escaped.
    pub fn file(&self) -> usize {
        self.body.saturating_mul(6).saturating_add(1 << 20)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The limit that an input is past, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each is documented on `Limits`")]
pub enum LimitExceeded {
    #[error("the body is larger than the limit of {0} bytes (max-body)")]
    Body(usize),
    #[error("elements are nested deeper than the limit of {0} (max-depth)")]
    Depth(usize),
    #[error("an element has more attributes than the limit of {0} (max-attributes)")]
    Attributes(usize),
    #[error("the body has more MIME parts than the limit of {0} (max-parts)")]
    Parts(usize),
    #[error("the URI is longer than the limit of {0} bytes (max-uri)")]
    Uri(usize),
    /// A fixed limit of the XML library.
    #[error("the XML has more namespace declarations than the limit: 5000 in scope, 65535 in all")]
    Namespaces,
}
