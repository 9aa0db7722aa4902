//! Bytes as a JSON string.

use std::fmt;

use bytes::Bytes;
use serde::de::{Deserialize, Deserializer, Error, Visitor};

/// It is decoded from where it stands in the input, so a large body is not held a third time.
#[derive(Default)]
pub struct Decoded(pub Bytes);

impl Visitor<'_> for Decoded {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of base64")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let decoded = base64_simd::forgiving_decode_to_vec(text.as_bytes());
        decoded.map(|bytes| Self(bytes.into())).map_err(|_| E::custom("the string is not valid base64"))
    }
}

impl<'de> Deserialize<'de> for Decoded {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(Self::default())
    }
}

pub fn serialize<S: serde::Serializer>(bytes: &Bytes, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&base64_simd::STANDARD.encode_to_string(bytes))
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Bytes, D::Error> {
    Ok(Decoded::deserialize(input)?.0)
}
