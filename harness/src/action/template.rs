//! Text with values filled in. The language is Jinja.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, Output, State, UndefinedBehavior, Value};

/// What templates can name. Clones share their data.
#[derive(Clone, Debug, Default)]
pub struct Values(Arc<BTreeMap<Arc<str>, Value>>);

impl Values {
    pub fn set(&mut self, name: impl Into<Arc<str>>, value: impl Into<Value>) {
        Arc::make_mut(&mut self.0).insert(name.into(), value.into());
    }

    /// The same with a number for each text that is written just as one.
    pub fn as_numbers(&self) -> Self {
        fn converted(value: &Value) -> Value {
            let number = value.as_str().and_then(|text| {
                text.parse::<i64>().map(Value::from).or(text.parse::<f64>().map(Value::from)).ok()
            });
            match value.as_object().and_then(|row| row.try_iter_pairs()) {
                Some(cells) => Value::from_pairs(cells.map(|(name, cell)| (name, converted(&cell)))),
                None => {
                    number.filter(|number| number.to_string() == value.to_string()).unwrap_or(value.clone())
                }
            }
        }
        Self(Arc::new(self.0.iter().map(|(name, value)| (name.clone(), converted(value))).collect()))
    }

    /// The text of `name` or `name.part`.
    pub fn text(&self, path: &str) -> Result<String, String> {
        let value = path.split('.').try_fold(Value::from(self), |value, part| value.get_attr(part));
        let value = value.ok().filter(|value| !value.is_undefined()).ok_or(format!("{path} has no value"))?;
        text_of(&value).map_err(|error| cause(&error))
    }
}

impl From<&Values> for Value {
    fn from(values: &Values) -> Self {
        Self::from_dyn_object(values.0.clone())
    }
}

#[derive(Debug)]
pub struct Template(Environment<'static>);

impl Template {
    /// One whose values are escaped, so that they stay text in an element and in an attribute.
    pub fn xml(source: &str) -> Result<Self, String> {
        Self::new(source, AutoEscape::Custom("xml".into()))
    }

    pub fn plain(source: &str) -> Result<Self, String> {
        Self::new(source, AutoEscape::None)
    }

    fn new(source: &str, escape: AutoEscape) -> Result<Self, String> {
        let mut environment = environment();
        environment.set_auto_escape_callback(move |_| escape.clone());
        environment.add_template_owned("", source.to_owned()).map_err(|error| cause(&error))?;
        Ok(Self(environment))
    }

    /// The values that it needs, each as `name` or `name.part`.
    pub fn names(&self) -> BTreeSet<String> {
        let used = self.0.get_template("").map(|template| template.undeclared_variables(true));
        not_built_in(&self.0, used.unwrap_or_default())
    }

    pub fn fill(&self, values: &Values) -> Result<String, String> {
        self.0.get_template("").and_then(|template| template.render(values)).map_err(|error| cause(&error))
    }
}

/// An expression in the language of the templates.
pub struct Expression(minijinja::Expression<'static, 'static>);

static EXPRESSIONS: LazyLock<Environment<'static>> = LazyLock::new(environment);

impl Expression {
    pub fn new(source: &str) -> Result<Self, String> {
        EXPRESSIONS.compile_expression_owned(source.to_owned()).map(Self).map_err(|error| cause(&error))
    }

    pub fn names(&self) -> BTreeSet<String> {
        not_built_in(&EXPRESSIONS, self.0.undeclared_variables(true))
    }

    /// As plain data, so that equal values are alike.
    pub fn evaluate(&self, values: &Values) -> Result<serde_json::Value, String> {
        match self.0.eval(values).map_err(|error| cause(&error))? {
            value if value.is_undefined() => Err("it has no value".into()),
            value => serde_json::to_value(value).map_err(|error| error.to_string()),
        }
    }
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(write);
    environment
}

fn not_built_in(environment: &Environment<'_>, used: impl IntoIterator<Item = String>) -> BTreeSet<String> {
    used.into_iter().filter(|name| environment.globals().all(|(global, _)| global != name)).collect()
}

fn write(out: &mut Output<'_>, state: &mut State<'_, '_>, value: &Value) -> Result<(), Error> {
    let text = text_of(value)?;
    if value.is_safe() || matches!(state.auto_escape(), AutoEscape::None) {
        return Ok(out.write_str(&text)?);
    }
    // In an attribute, XML reads these three as spaces.
    let escaped = quick_xml::escape::escape(text);
    Ok(match escaped.contains(['\t', '\n', '\r']) {
        true => out.write_str(&escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;")),
        false => out.write_str(&escaped),
    }?)
}

/// As XML Schema writes it.
fn text_of(value: &Value) -> Result<String, Error> {
    match value.kind() {
        ValueKind::Bool => Ok(value.is_true().to_string()),
        ValueKind::String | ValueKind::Number | ValueKind::Undefined => Ok(value.to_string()),
        other => Err(Error::new(ErrorKind::InvalidOperation, format!("a {other} cannot be written as text"))),
    }
}

fn cause(error: &Error) -> String {
    let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
    let line = error
        .line()
        .filter(|line| *line > 1)
        .map(|line| format!(" (in its line {line})"))
        .unwrap_or_default();
    format!("{}{detail}{line}", error.kind())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_stays_text_in_an_element_and_an_attribute() {
        let template = Template::xml(r#"<a b="{{ v }}" c='{{ v }}'>{{ v }}</a>"#).unwrap();
        let pieces = ["<", ">", "&", "'", "\"", "]]>", "\r\n", "\t", " ", "&amp;", "{{ 1 }}", "é", "</a>"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let text =
                String::from_iter((0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]));
            let mut values = Values::default();
            values.set("v", &text);
            let xml = template.fill(&values).unwrap();
            let document = roxmltree::Document::parse(&xml).unwrap();
            let root = document.root_element();
            assert_eq!([root.attribute("b"), root.attribute("c"), root.text()], [Some(&*text); 3]);
        }
    }

    #[test]
    fn it_knows_the_names_that_it_needs() {
        let template =
            Template::xml("{% for i in range(n) %}{{ i }}{{ row.sku | upper }}{% endfor %}").unwrap();
        assert_eq!(Vec::from_iter(template.names()), ["n", "row.sku"]);
    }
}
