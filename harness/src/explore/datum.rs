//! The value of a variable or a parameter.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use minijinja::value::Serde;
use serde::Deserialize;
use serde_json::Value;
use sjmsmdl::may_be_secret;

/// Values by name. Clones share their data.
pub type Variables = Arc<BTreeMap<Arc<str>, Datum>>;

/// Clones share their data, so that a state costs only what has changed in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Value")]
pub struct Datum {
    /// What makes two the same.
    pub json: Arc<str>,
    pub value: minijinja::Value,
}

impl From<Value> for Datum {
    fn from(mut data: Value) -> Self {
        simplify(&mut data);
        Self { json: data.to_string().into(), value: Serde(&data).into() }
    }
}

/// 2.0 is 2, and a date of TOML is its text.
fn simplify(data: &mut Value) {
    match data {
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
            whole.inspect(|whole| *data = (*whole as i64).into());
        }
        Value::Array(items) => items.iter_mut().for_each(simplify),
        Value::Object(table) => match toml::value::Datetime::deserialize(&*table) {
            Ok(date) => *data = date.to_string().into(),
            Err(_) => table.values_mut().for_each(simplify),
        },
        _ => {}
    }
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

impl Eq for Datum {}

impl Hash for Datum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.json.hash(state);
    }
}

impl Datum {
    pub fn data(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }

    /// As it may be shown under this name.
    pub fn masked(&self, name: &str) -> Value {
        masked(name, self.data())
    }
}

fn masked(name: &str, data: Value) -> Value {
    match data {
        _ if may_be_secret(name) => "***".into(),
        Value::String(text) => sjmsmdl::mask(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| masked("", item)).collect(),
        Value::Object(table) => {
            table.into_iter().map(|(name, item)| (name.clone(), masked(&name, item))).collect()
        }
        other => other,
    }
}
