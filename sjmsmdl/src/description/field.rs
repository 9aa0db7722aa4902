//! The single values of a description, which an expected one can speak of.

use std::fmt;

use jms::{Header, Value};

use crate::{Description, binding};

/// What can be said of a body in one word.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum BodyField {
    ContentCoding,
    Charset,
    ByteOrderMark,
    SoapVersion,
    FaultCode,
    FaultSubcode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Type,
    Header(Header),
    TimeToLive,
    Property(String),
    Body(BodyField),
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type => f.write_str("type"),
            Self::Header(header) => header.fmt(f),
            Self::TimeToLive => f.write_str("time-to-live"),
            Self::Property(name) => name.fmt(f),
            Self::Body(name) => write!(f, "body/{name}"),
        }
    }
}

impl Description<'_> {
    /// The value of a field, as far as the sender answers for it.
    pub(crate) fn get(&self, field: &Field) -> Option<Value> {
        match field {
            Field::Type => Some(<&str>::from(self.message.body.kind()).into()),
            Field::Header(Header::DeliveryMode) => self.delivery_mode().map(|mode| mode.to_string().into()),
            Field::Header(Header::Priority) => self.priority().map(Value::Int),
            Field::Header(header) => self.message.headers.get(*header),
            Field::TimeToLive => self.time_to_live().map(Value::Long),
            Field::Property(name) => self.message.properties.get(name).cloned(),
            Field::Body(name) => self.body_field(*name),
        }
    }

    pub(crate) fn body_field(&self, name: BodyField) -> Option<Value> {
        let (content, envelope) = (&self.content, self.content.envelope.as_ref());
        Some(match name {
            BodyField::ContentCoding => content.gzip.then_some("gzip")?.into(),
            BodyField::Charset => content.charset?.name().into(),
            BodyField::ByteOrderMark => content.byte_order_mark.then_some(true)?.into(),
            BodyField::SoapVersion => <&str>::from(envelope?.version).into(),
            BodyField::FaultCode => {
                self.fault()?.code.as_ref()?.relative_to(envelope?.version.namespace()).into()
            }
            BodyField::FaultSubcode => self.fault()?.subcode.as_ref()?.relative_to(binding::NAMESPACE).into(),
        })
    }
}
