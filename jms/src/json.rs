//! The JSON form of headers and properties, which message files and adapters use.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use strum::VariantNames;

use crate::{DeliveryMode, Destination, Header, Headers, Properties, Value, ValueType};

/// The largest integer that every JSON reader holds exactly.
const EXACT_IN_JSON: u64 = 1 << 53;

/// A value written without its type: any JSON scalar.
struct Bare(Value);

impl Serialize for Bare {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Value::Null => out.serialize_none(),
            Value::Boolean(value) => value.serialize(out),
            Value::Byte(value) => value.serialize(out),
            Value::Short(value) => value.serialize(out),
            Value::Int(value) => value.serialize(out),
            Value::Long(value) if value.unsigned_abs() <= EXACT_IN_JSON => value.serialize(out),
            Value::Float(value) if value.is_finite() => value.serialize(out),
            Value::Double(value) if value.is_finite() => value.serialize(out),
            other => out.collect_str(other),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let bare = Bare(self.clone());
        if let Self::Null | Self::Boolean(_) | Self::String(_) = self {
            return bare.serialize(out);
        }
        let mut typed = out.serialize_map(Some(1))?;
        typed.serialize_entry(<&str>::from(self.kind()), &bare)?;
        typed.end()
    }
}

/// Reads a scalar, or `{"TYPE": scalar}`.
struct ValueVisitor {
    bare_numbers: bool,
}

impl ValueVisitor {
    fn number<E: de::Error>(self, value: Value) -> Result<Value, E> {
        if self.bare_numbers {
            return Ok(value);
        }
        let kind = if value.kind() == ValueType::Double { "double" } else { "int" };
        Err(E::custom(format!("a number must name its JMS type, as in {{\"{kind}\": {value}}}")))
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a string, a boolean, null, or a number with its type, as in {"int": 3}"#)
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Value, E> {
        self.number(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Value, E> {
        self.number(i64::try_from(value).map_or_else(|_| value.to_string().into(), Value::Long))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        self.number(value.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let (kind, Bare(value)): (String, Bare) =
            map.next_entry()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        if map.next_key::<de::IgnoredAny>()?.is_some() {
            return Err(de::Error::custom("a value has one type only"));
        }
        let kind = kind.parse().map_err(|_| de::Error::unknown_variant(&kind, ValueType::VARIANTS))?;
        match value {
            Value::Null => Ok(Value::Null),
            _ => Value::parse(kind, &value.to_string()).map_err(de::Error::custom),
        }
    }
}

impl<'de> Deserialize<'de> for Bare {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(ValueVisitor { bare_numbers: true }).map(Self)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(ValueVisitor { bare_numbers: false })
    }
}

/// Reads an object entry by entry, so that an error has the position of the entry at fault.
struct Entries<T, V, F>(T, F, PhantomData<V>);

impl<'de, T, V, F> Visitor<'de> for Entries<T, V, F>
where
    V: Deserialize<'de>,
    F: Fn(&mut T, &str, V) -> Result<(), String>,
{
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of names and values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let Self(mut target, store, _) = self;
        let mut seen = std::collections::HashSet::new();
        while let Some((name, value)) = map.next_entry::<String, V>()? {
            store(&mut target, &name, value).map_err(de::Error::custom)?;
            if let Some(name) = seen.replace(name) {
                return Err(de::Error::custom(format!("{name:?} is given twice")));
            }
        }
        Ok(target)
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let store = |properties: &mut Self, name: &str, value: Value| {
            properties.insert(name, value);
            Ok(())
        };
        input.deserialize_map(Entries(Self::default(), store, PhantomData))
    }
}

impl Serialize for Headers {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter().map(|(header, value)| (<&str>::from(header), Bare(value))))
    }
}

impl<'de> Deserialize<'de> for Headers {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let store = |headers: &mut Self, name: &str, Bare(value)| {
            let header = name.parse().map_err(|_| {
                format!("unknown header {name:?}, expected one of {}", Header::VARIANTS.join(", "))
            })?;
            let Some(text) = value.as_string() else { return Ok(()) };
            headers.set(header, &text).map_err(|cause| format!("{name}: {cause}"))
        };
        input.deserialize_map(Entries(Self::default(), store, PhantomData))
    }
}

macro_rules! json_as_text {
    ($($kind:ty),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Bare::deserialize(input)?.0.to_string().parse().map_err(de::Error::custom)
            }
        }
    )*};
}

json_as_text!(Destination, DeliveryMode);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_round_trips_at_its_extremes() {
        for text in [
            "null",
            "true",
            r#""3""#,
            r#"{"byte":-128}"#,
            r#"{"short":32767}"#,
            r#"{"int":-2147483648}"#,
            r#"{"long":"9223372036854775807"}"#,
            r#"{"float":0.1}"#,
            r#"{"float":"NaN"}"#,
            r#"{"double":-0.0}"#,
            r#"{"double":"-Infinity"}"#,
        ] {
            let value: Value = serde_json::from_str(text).unwrap();
            assert_eq!(serde_json::to_string(&value).unwrap(), text);
        }
    }

    #[test]
    fn bad_properties_name_their_cause() {
        for (text, cause) in [
            (r#"{"a": 3}"#, r#"{"int": 3}"#),
            (r#"{"a": {"byte": 128}}"#, "not a valid byte"),
            (r#"{"a": {"int": 1.5}}"#, "not a valid int"),
            (r#"{"a": {"integer": 1}}"#, "unknown variant `integer`"),
            (r#"{"a": "1", "a": "2"}"#, "given twice"),
        ] {
            let error = serde_json::from_str::<Properties>(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn headers_take_numbers_strings_and_null() {
        let text = r#"{"JMSDeliveryMode": 1, "JMSTimestamp": "17", "JMSReplyTo": null}"#;
        let expected = Headers {
            delivery_mode: Some(DeliveryMode::NonPersistent),
            timestamp: Some(17),
            ..Headers::default()
        };
        assert_eq!(serde_json::from_str::<Headers>(text).unwrap(), expected);
        assert!(serde_json::from_str::<Headers>(r#"{"JMSPrio": 1}"#).is_err());
    }
}
