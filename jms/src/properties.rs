use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::{Error, Value, ValueType};

/// The properties of a message, ordered by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Properties(BTreeMap<String, Value>);

/// Whether JMS allows `name` for a property: a Java identifier that is no word of the selector language.
pub fn is_property_name(name: &str) -> bool {
    const RESERVED: [&str; 11] =
        ["NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE"];
    let letter = |c: char| c.is_alphabetic() || matches!(c, '_' | '$');
    name.starts_with(letter)
        && name.chars().all(|c| letter(c) || c.is_numeric())
        && !RESERVED.iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// Whether a provider may add a property of this name to a message.
pub fn is_provider_property(name: &str) -> bool {
    name.starts_with("JMSX") || name.starts_with("JMS_")
}

impl Properties {
    /// Sets a property as an application does, refusing a name that JMS forbids.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        if !is_property_name(name) {
            return Err(Error::Invalid(format!("{name:?} is not a JMS property name")));
        }
        self.insert(name, value);
        Ok(())
    }

    /// Stores a property under any name, because real brokers deliver names that JMS forbids.
    /// Returns the value it replaces.
    pub fn insert(&mut self, name: impl Into<String>, value: impl Into<Value>) -> Option<Value> {
        self.0.insert(name.into(), value.into())
    }

    /// Removes a property and returns it.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.0.remove(name)
    }

    /// The value as it was written.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// What `getStringProperty` gives.
    pub fn string(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name)?.as_string()
    }

    /// What `getBooleanProperty` gives: false when missing, an error for a number.
    pub fn boolean(&self, name: &str) -> Result<bool, Error> {
        let value = self.get(name).unwrap_or(&Value::Null);
        Ok(value.read_as(ValueType::Boolean)? == Value::Boolean(true))
    }

    /// Every property, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_selector_identifiers() {
        for name in ["a", "_a", "$1", "SOAPJMS_isFault", "größe", "JMSXGroupID", "nullable"] {
            assert!(Properties::default().set(name, 1).is_ok(), "{name}");
        }
        for name in ["", "1a", "Content-Type", "a.b", "a b", "NULL", "between"] {
            assert!(Properties::default().set(name, 1).is_err(), "{name}");
        }
    }
}
