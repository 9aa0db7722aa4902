use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr::{self, NonNull};
use std::sync::{Mutex, PoisonError};

use libxml::tree::Document;
use libxslt::bindings as xslt;

use crate::{Error, parse};

/// The names and texts of stylesheets.
type Files = &'static [(&'static str, &'static str)];

/// libxslt has one loader for the whole process, and now and then gives a wrong result when two threads
/// apply one stylesheet, so all work with stylesheets is done in turn.
static TURN: Mutex<()> = Mutex::new(());

thread_local!(static INCLUDES: std::cell::Cell<Files> = const { std::cell::Cell::new(&[]) });

/// A compiled stylesheet, which can neither touch a file nor reach the network. It is never freed, so keep it in a
/// static.
pub struct Stylesheet(NonNull<xslt::_xsltStylesheet>);

// SAFETY: it is only used while `TURN` is held.
unsafe impl Send for Stylesheet {}
// SAFETY: as above.
unsafe impl Sync for Stylesheet {}

impl Stylesheet {
    /// Compiles the one of `files` that has this name, and may include the others. `None` if it is invalid.
    pub fn compile(name: &str, files: Files) -> Option<Self> {
        libxml::init_parser();
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        INCLUDES.set(files);
        // SAFETY: the stylesheet takes the document over, and the parser accepts a null one.
        unsafe {
            xslt::xsltSetLoaderFunc(Some(load));
            let compiled = xslt::xsltParseStylesheetDoc(included(name));
            xslt::xsltSetLoaderFunc(None);
            NonNull::new(compiled).filter(|compiled| compiled.as_ref().errors == 0).map(Self)
        }
    }

    /// The result for some XML. Parameters are strings, never expressions.
    pub fn apply(&self, xml: &str, parameters: &[(&str, &str)]) -> Result<String, Error> {
        let failed = |cause: &str| Error { line: 1, cause: cause.into() };
        let texts = parameters.iter().flat_map(|(name, value)| [*name, *value]).map(CString::new);
        let texts = texts.collect::<Result<Vec<_>, _>>().map_err(|_| failed("a parameter holds a NUL"))?;
        let mut pointers: Vec<_> = texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
        let input = parse(xml)?;
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the input, the parameters and the guard outlive the context, and each is freed once.
        let output = unsafe {
            let context = xslt::xsltNewTransformContext(self.0.as_ptr(), input.doc_ptr());
            let guard = forbid_everything();
            let is_ready = xslt::xsltSetCtxtSecurityPrefs(guard, context) == 0
                && !guard.is_null()
                && xslt::xsltQuoteUserParams(context, pointers.as_mut_ptr()) == 0;
            let output = is_ready.then(|| {
                let (parameters, file, profile) = (ptr::null_mut(), ptr::null(), ptr::null_mut());
                xslt::xsltApplyStylesheetUser(
                    self.0.as_ptr(),
                    input.doc_ptr(),
                    parameters,
                    file,
                    profile,
                    context,
                )
            });
            xslt::xsltFreeTransformContext(context);
            xslt::xsltFreeSecurityPrefs(guard);
            output.filter(|output| !output.is_null()).map(|output| Document::from_raw_ptr(output))
        };
        output.and_then(|output| self.text_of(&output)).ok_or_else(|| failed("libxslt gave up"))
    }

    fn text_of(&self, output: &Document) -> Option<String> {
        let (mut bytes, mut length) = (ptr::null_mut(), 0);
        // SAFETY: libxslt sets `bytes` to null, or to a string of its own that is copied and then freed.
        unsafe {
            xslt::xsltSaveResultToString(&raw mut bytes, &raw mut length, output.doc_ptr(), self.0.as_ptr());
            let text = CStr::from_ptr(NonNull::new(bytes)?.as_ptr().cast()).to_string_lossy().into_owned();
            libxml::bindings::xmlFree?(bytes.cast());
            Some(text)
        }
    }
}

/// By default a stylesheet may read and write files, and use HTTP.
fn forbid_everything() -> xslt::xsltSecurityPrefsPtr {
    let options = [
        xslt::xsltSecurityOption_XSLT_SECPREF_READ_FILE,
        xslt::xsltSecurityOption_XSLT_SECPREF_WRITE_FILE,
        xslt::xsltSecurityOption_XSLT_SECPREF_CREATE_DIRECTORY,
        xslt::xsltSecurityOption_XSLT_SECPREF_READ_NETWORK,
        xslt::xsltSecurityOption_XSLT_SECPREF_WRITE_NETWORK,
    ];
    // SAFETY: setting a preference accepts null.
    unsafe {
        let guard = xslt::xsltNewSecurityPrefs();
        for option in options {
            xslt::xsltSetSecurityPrefs(guard, option, Some(xslt::xsltSecurityForbid));
        }
        guard
    }
}

/// A new document for one of the files being compiled, or null.
fn included(name: &str) -> libxml::bindings::xmlDocPtr {
    let found = INCLUDES.get().iter().find(|(known, _)| *known == name);
    let read = |(_, text): &(&str, &str)| {
        let (name, length) = (CString::new(name).ok()?, c_int::try_from(text.len()).ok()?);
        // SAFETY: libxml2 copies the name and the text.
        Some(unsafe {
            libxml::bindings::xmlReadMemory(text.as_ptr().cast(), length, name.as_ptr(), ptr::null(), 0)
        })
    };
    found.and_then(read).unwrap_or(ptr::null_mut())
}

unsafe extern "C" fn load(
    name: *const xslt::xmlChar,
    _: xslt::xmlDictPtr,
    _: c_int,
    _: *mut c_void,
    _: xslt::xsltLoadType,
) -> libxml::bindings::xmlDocPtr {
    // SAFETY: libxslt passes the URI as a C string.
    included(&unsafe { CStr::from_ptr(name.cast()) }.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;
    use std::net::TcpListener;

    use super::*;

    macro_rules! stylesheet {
        ($body:literal) => {
            concat!(
                r#"<stylesheet version="1.1" xmlns="http://www.w3.org/1999/XSL/Transform">"#,
                $body,
                "</stylesheet>"
            )
        };
    }

    const FILES: Files = &[
        ("shared", stylesheet!(r#"<output method="text"/><param name="p"/>"#)),
        (
            "echo",
            stylesheet!(r#"<include href="shared"/><template match="/"><value-of select="$p"/></template>"#),
        ),
        (
            "read",
            stylesheet!(
                r#"<include href="shared"/><template match="/">:<value-of select="document($p)"/></template>"#
            ),
        ),
        (
            "write",
            stylesheet!(
                r#"<include href="shared"/><template match="/">:<document href="{$p}">x</document></template>"#
            ),
        ),
        ("broken", stylesheet!(r#"<template match="/"><value-of select="1 +"/></template>"#)),
        ("incomplete", stylesheet!(r#"<include href="missing"/>"#)),
    ];

    fn apply(name: &str, parameter: &str) -> Result<String, Error> {
        Stylesheet::compile(name, FILES).unwrap().apply("<a/>", &[("p", parameter)])
    }

    #[test]
    fn a_parameter_stays_text() {
        assert_eq!(apply("echo", r#"name(/*) 'é" "#).unwrap(), r#"name(/*) 'é" "#);
    }

    #[test]
    fn an_invalid_stylesheet_is_refused() {
        assert!(
            ["broken", "incomplete", "missing"].iter().all(|name| Stylesheet::compile(name, FILES).is_none())
        );
    }

    #[test]
    fn no_file_is_read_or_written() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        std::fs::write(&old, "<a>text</a>").unwrap();
        assert!(apply("read", old.to_str().unwrap()).is_err());
        assert!(apply("write", new.to_str().unwrap()).is_err() && !new.exists());
    }

    #[test]
    fn the_network_is_not_reached() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        for name in ["read", "write"] {
            assert!(apply(name, &format!("http://{}/", listener.local_addr().unwrap())).is_err());
        }
        assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}
