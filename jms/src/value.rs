use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The value of a message property: one of the eight JMS types, or null.
///
/// Two values are equal when type and value are the same, as with Java's `equals`: NaN equals itself, and
/// `0.0` differs from `-0.0`.
#[derive(Clone, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(ValueType),
    doc = "The type of a [`Value`], named as in Java but all in lower case.",
    derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames),
    strum(serialize_all = "lowercase")
)]
pub enum Value {
    /// A null `String` or `Object`. It reads as a missing property does.
    Null,
    /// `boolean`
    Boolean(bool),
    /// `byte`
    Byte(i8),
    /// `short`
    Short(i16),
    /// `int`
    Int(i32),
    /// `long`
    Long(i64),
    /// `float`
    Float(f32),
    /// `double`
    Double(f64),
    /// `String`
    String(String),
}

impl Value {
    /// The value of the given type that `text` spells: the inverse of `Display`.
    pub fn parse(kind: ValueType, text: &str) -> Result<Self, Error> {
        let value = match kind {
            ValueType::Null => matches!(text, "" | "null").then_some(Self::Null),
            ValueType::Boolean => text.parse().ok().map(Self::Boolean),
            ValueType::Byte => text.parse().ok().map(Self::Byte),
            ValueType::Short => text.parse().ok().map(Self::Short),
            ValueType::Int => text.parse().ok().map(Self::Int),
            ValueType::Long => text.parse().ok().map(Self::Long),
            ValueType::Float => java_decimal(text).map(Self::Float),
            ValueType::Double => java_decimal(text).map(Self::Double),
            ValueType::String => Some(text.into()),
        };
        value.ok_or_else(|| Error::Invalid(format!("{text:?} is not a valid {kind}")))
    }

    /// The type that the value was written as.
    pub fn kind(&self) -> ValueType {
        self.into()
    }

    /// Reads the value as another type, by the conversion table of JMS.
    pub fn read_as(&self, kind: ValueType) -> Result<Self, Error> {
        use ValueType as As;
        Ok(match (self, kind) {
            _ if self.kind() == kind => self.clone(),
            (_, As::String) => self.as_string().map_or(Self::Null, |text| text.as_ref().into()),
            (Self::Null, As::Boolean) => Self::Boolean(false),
            (Self::String(text), As::Boolean) => Self::Boolean(text.eq_ignore_ascii_case("true")),
            (Self::String(text), _) if kind != As::Null => Self::parse(kind, text)?,
            (&Self::Byte(n), As::Short) => Self::Short(n.into()),
            (&Self::Byte(n), As::Int) => Self::Int(n.into()),
            (&Self::Byte(n), As::Long) => Self::Long(n.into()),
            (&Self::Short(n), As::Int) => Self::Int(n.into()),
            (&Self::Short(n), As::Long) => Self::Long(n.into()),
            (&Self::Int(n), As::Long) => Self::Long(n.into()),
            (&Self::Float(n), As::Double) => Self::Double(n.into()),
            _ => return Err(Error::Invalid(format!("JMS cannot read {} as {kind}", self.kind()))),
        })
    }

    /// What `getStringProperty` gives: every type reads as a string, and null as `None`.
    pub fn as_string(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Null => None,
            Self::String(text) => Some(text.into()),
            other => Some(other.to_string().into()),
        }
    }
}

/// `Double.valueOf`, except for hexadecimal literals.
fn java_decimal<F: FromStr>(text: &str) -> Option<F> {
    let text = text.trim_matches(|c| c <= ' ');
    if matches!(text.trim_start_matches(['+', '-']), "NaN" | "Infinity") {
        return text.parse().ok();
    }
    let digits = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    // Rust would also take "inf" and "nan".
    digits.contains(|c: char| c.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// `Double.toString`: always a decimal point, and an exponent outside 0.001 to 10,000,000.
fn write_java_decimal<F>(f: &mut fmt::Formatter<'_>, number: F) -> fmt::Result
where
    F: Copy + Into<f64> + fmt::Debug + fmt::UpperExp,
{
    let wide: f64 = number.into();
    if wide.is_infinite() {
        f.write_str(if wide < 0.0 { "-Infinity" } else { "Infinity" })
    } else if wide.is_nan() || wide == 0.0 || (1e-3..1e7).contains(&wide.abs()) {
        write!(f, "{number:?}")
    } else {
        let text = format!("{number:E}");
        f.write_str(&if text.contains('.') { text } else { text.replace('E', ".0E") })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Boolean(value) => value.fmt(f),
            Self::Byte(value) => value.fmt(f),
            Self::Short(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Long(value) => value.fmt(f),
            Self::Float(value) => write_java_decimal(f, *value),
            Self::Double(value) => write_java_decimal(f, *value),
            Self::String(value) => value.fmt(f),
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        // The shortest decimal form tells all floats apart, and all NaNs share one.
        self.kind() == other.kind() && self.as_string() == other.as_string()
    }
}

impl Eq for Value {}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Boolean, i8 => Byte, i16 => Short, i32 => Int, i64 => Long, f32 => Float,
    f64 => Double, String => String, &str => String);

#[cfg(test)]
mod tests {
    use super::*;
    use ValueType::{Boolean, Byte, Double, Float, Int, Long, Short, String};

    #[test]
    fn each_type_reads_as_the_jms_table_says_and_as_nothing_else() {
        let table: [(Value, &[ValueType]); 8] = [
            (true.into(), &[Boolean, String]),
            (1i8.into(), &[Byte, Short, Int, Long, String]),
            (1i16.into(), &[Short, Int, Long, String]),
            (1i32.into(), &[Int, Long, String]),
            (1i64.into(), &[Long, String]),
            (1f32.into(), &[Float, Double, String]),
            (1f64.into(), &[Double, String]),
            ("1".into(), &[Boolean, Byte, Short, Int, Long, Float, Double, String]),
        ];
        for (value, readable) in table {
            for kind in [Boolean, Byte, Short, Int, Long, Float, Double, String] {
                let read = value.read_as(kind).ok().map(|read| read.kind());
                assert_eq!(read, readable.contains(&kind).then_some(kind), "{value:?} as {kind}");
            }
        }
    }

    #[test]
    fn strings_and_null_convert_as_java_value_of_does() {
        assert_eq!(Value::from("TRUE").read_as(Boolean), Ok(true.into()));
        assert_eq!(Value::from("1").read_as(Boolean), Ok(false.into()));
        assert_eq!(Value::from(" 1.5f ").read_as(Double), Ok(1.5.into()));
        assert!(Value::from("128").read_as(Byte).is_err());
        assert!(Value::from("inf").read_as(Double).is_err());
        assert_eq!(Value::Null.read_as(Boolean), Ok(false.into()));
        assert_eq!(Value::Null.read_as(String), Ok(Value::Null));
        assert!(Value::Null.read_as(Int).is_err());
    }

    #[test]
    fn decimals_print_as_in_java_and_parse_back() {
        for (number, text) in [
            (1.0, "1.0"),
            (-0.0, "-0.0"),
            (0.001, "0.001"),
            (1e7, "1.0E7"),
            (1.5e-4, "1.5E-4"),
            (f64::NEG_INFINITY, "-Infinity"),
            (f64::NAN, "NaN"),
        ] {
            assert_eq!(Value::Double(number).to_string(), text);
            assert_eq!(Value::parse(Double, text), Ok(Value::Double(number)));
        }
    }

    #[test]
    fn equality_sees_type_and_sign() {
        assert_ne!(Value::Int(1), Value::Long(1));
        assert_ne!(Value::Double(0.0), Value::Double(-0.0));
    }
}
