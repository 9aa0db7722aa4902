use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString, c_void};
use std::sync::{LazyLock, Mutex, PoisonError};

use libxml::bindings;
use libxml::tree::Document;
use regex_lite::Regex;

use crate::{Error, parse};

/// Has an undeclared prefix refused by the compiler, and not only when a node comes to be tested.
const CHECK_NAMESPACES: i32 = 1;

/// What may stand before a bracket, and is no function.
const KEYWORDS: [&str; 8] = ["and", "or", "div", "mod", "text", "node", "comment", "processing-instruction"];

/// A literal, or else a name with the `$` before it and the `(` after it.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#""[^"]*"|'[^']*'|(\$)?((?:[A-Za-z_][\w.-]*:)?[A-Za-z_][\w.-]*)\s*(\()?"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// A document to select from.
pub struct Tree(Document);

impl Tree {
    /// Parses well-formed XML that has no declaration and no DTD.
    pub fn parse(xml: &str) -> Result<Self, Error> {
        parse(xml).map(Self)
    }
}

/// The value of an expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Selected {
    /// No node.
    Nothing,
    /// A string, a boolean, or the text of the first node.
    Text(String),
    /// A number, as XPath writes it.
    Number(String),
}

/// A compiled expression of XPath 1.0.
pub struct XPath {
    variables: BTreeSet<String>,
    compiled: Mutex<Compiled>,
}

struct Compiled {
    context: bindings::xmlXPathContextPtr,
    expression: bindings::xmlXPathCompExprPtr,
}

// SAFETY: both are on the heap and belong to this value alone. Between evaluations they point to no document.
unsafe impl Send for Compiled {}

impl Drop for Compiled {
    fn drop(&mut self) {
        // SAFETY: each is freed once, and both calls accept null.
        unsafe {
            bindings::xmlXPathFreeCompExpr(self.expression);
            bindings::xmlXPathFreeContext(self.context);
        }
    }
}

impl XPath {
    /// Compiles an expression with these namespaces by prefix, or says what is wrong with it.
    pub fn compile(text: &str, namespaces: &BTreeMap<String, String>) -> Result<Self, String> {
        libxml::init_parser();
        // SAFETY: a context needs no document.
        let context = unsafe { bindings::xmlXPathNewContext(std::ptr::null_mut()) };
        assert!(!context.is_null(), "there is memory for an XPath context");
        let mut compiled = Compiled { context, expression: std::ptr::null_mut() };
        let mut variables = BTreeSet::new();
        // SAFETY: the context is valid, and libxml2 copies the strings that it keeps.
        unsafe {
            (*context).flags = CHECK_NAMESPACES;
            (*context).error = Some(ignore);
            for (prefix, namespace) in namespaces {
                bindings::xmlXPathRegisterNs(
                    context,
                    c(prefix)?.as_ptr().cast(),
                    c(namespace)?.as_ptr().cast(),
                );
            }
            // libxml2 looks for variables and functions only when it comes to evaluate them.
            for token in TOKEN.captures_iter(text) {
                let Some(name) = token.get(2).map(|name| name.as_str()) else { continue };
                if token.get(1).is_some() {
                    variables.insert(name.to_owned());
                } else if token.get(3).is_some()
                    && !KEYWORDS.contains(&name)
                    && bindings::xmlXPathFunctionLookup(context, c(name)?.as_ptr().cast()).is_none()
                {
                    return Err(format!("XPath 1.0 has no function {name}"));
                }
            }
            compiled.expression = bindings::xmlXPathCtxtCompile(context, c(text)?.as_ptr().cast());
            if compiled.expression.is_null() || (*context).lastError.code != 0 {
                return Err(compiled.cause());
            }
        }
        Ok(Self { variables, compiled: Mutex::new(compiled) })
    }

    /// The names that it has after a `$`.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }

    /// Evaluates it at the root. Each variable is the string that `value_of` gives.
    pub fn select(
        &self,
        tree: &Tree,
        value_of: impl Fn(&str) -> Result<String, String>,
    ) -> Result<Selected, String> {
        let compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let context = compiled.context;
        // SAFETY: the lock makes the context ours. It owns the values of its variables, and lets go of the document
        // before this returns. The result is freed once, after it is copied.
        unsafe {
            for name in &self.variables {
                let (name, value) = (c(name)?, c(&value_of(name)?)?);
                let value = bindings::xmlXPathNewString(value.as_ptr().cast());
                bindings::xmlXPathRegisterVariable(context, name.as_ptr().cast(), value);
            }
            ((*context).doc, (*context).node) = (tree.0.doc_ptr(), tree.0.doc_ptr().cast());
            let result = bindings::xmlXPathCompiledEval(compiled.expression, context);
            ((*context).doc, (*context).node) = (std::ptr::null_mut(), std::ptr::null_mut());
            if result.is_null() {
                return Err(compiled.cause());
            }
            let text = bindings::xmlXPathWrapString(bindings::xmlXPathCastToString(result));
            let copy = CStr::from_ptr((*text).stringval.cast()).to_string_lossy().into_owned();
            let selected = match (*result).type_ {
                bindings::xmlXPathObjectType_XPATH_NUMBER => Selected::Number(copy),
                bindings::xmlXPathObjectType_XPATH_NODESET
                    if bindings::xmlXPathCastToBoolean(result) == 0 =>
                {
                    Selected::Nothing
                }
                _ => Selected::Text(copy),
            };
            bindings::xmlXPathFreeObject(text);
            bindings::xmlXPathFreeObject(result);
            Ok(selected)
        }
    }
}

impl Compiled {
    fn cause(&self) -> String {
        // SAFETY: the context is valid.
        match unsafe { (*self.context).lastError.code }.cast_unsigned() {
            bindings::xmlParserErrors_XML_XPATH_UNDEF_PREFIX_ERROR => "a prefix is not declared",
            bindings::xmlParserErrors_XML_XPATH_INVALID_ARITY => {
                "a function has too few or too many arguments"
            }
            bindings::xmlParserErrors_XML_XPATH_INVALID_TYPE => "a value stands where nodes are needed",
            _ => "it is not XPath 1.0",
        }
        .into()
    }
}

fn c(text: &str) -> Result<CString, String> {
    CString::new(text).map_err(|_| "XPath cannot hold a NUL character".into())
}

/// Keeps libxml2 from printing. Generic in the pointer, which it made `const` in version 2.12.
unsafe extern "C" fn ignore<P>(_: *mut c_void, _: P) {}

#[cfg(test)]
mod tests {
    use super::*;

    fn select(text: &str) -> Result<Selected, String> {
        let tree = Tree::parse(r#"<a xmlns="urn:a"><b n="it's">1.50</b><b n="x">2</b><c/></a>"#).unwrap();
        let namespaces = [("p".into(), "urn:a".into())].into();
        XPath::compile(text, &namespaces)?
            .select(&tree, |name| Ok(if name == "t.n" { "it's" } else { "x" }.into()))
    }

    #[test]
    fn each_kind_of_value() {
        assert_eq!(select("//p:b"), Ok(Selected::Text("1.50".into())));
        assert_eq!(select("p:a/p:c"), Ok(Selected::Text(String::new())));
        assert_eq!(select("//b"), Ok(Selected::Nothing));
        assert_eq!(select("sum(//p:b)"), Ok(Selected::Number("3.5".into())));
        assert_eq!(select("//p:b > 1 and (child::node())"), Ok(Selected::Text("true".into())));
    }

    #[test]
    fn a_variable_is_a_value_and_never_syntax() {
        assert_eq!(
            select("concat(//p:b[@n = $t.n], '$no no(', //p:b[@n = $other])"),
            Ok(Selected::Text("1.50$no no(2".into()))
        );
    }

    #[test]
    fn a_mistake_is_named_though_no_node_would_reach_it() {
        for (text, cause) in [
            ("//none/q:b", "a prefix is not declared"),
            ("//q:b", "a prefix is not declared"),
            ("//none[ends-with(., 'x')]", "XPath 1.0 has no function ends-with"),
            ("//p:b[", "it is not XPath 1.0"),
            ("//p:b x", "it is not XPath 1.0"),
            ("count()", "a function has too few or too many arguments"),
        ] {
            assert_eq!(select(text), Err(cause.into()), "{text}");
        }
    }
}
