use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use libxml::bindings;
use libxml::error::StructuredError;

use crate::{Error, parse};

/// A compiled schema. It is never freed, so keep it in a static.
pub struct RelaxNg(NonNull<bindings::_xmlRelaxNG>);

// SAFETY: validation only reads a compiled schema, and keeps its state in a context made for each call.
unsafe impl Send for RelaxNg {}
// SAFETY: as above.
unsafe impl Sync for RelaxNg {}

impl RelaxNg {
    /// Compiles a schema in the XML syntax that includes no other file. `None` if it is invalid.
    pub fn compile(schema: &'static str) -> Option<Self> {
        libxml::init_parser();
        let length = c_int::try_from(schema.len()).ok()?;
        // SAFETY: the text outlives the context, which is freed once. Both calls accept a null context.
        unsafe {
            let context = bindings::xmlRelaxNGNewMemParserCtxt(schema.as_ptr().cast(), length);
            let compiled = bindings::xmlRelaxNGParse(context);
            bindings::xmlRelaxNGFreeParserCtxt(context);
            NonNull::new(compiled).map(Self)
        }
    }

    /// Validates well-formed XML that has no declaration and no DTD.
    pub fn validate(&self, xml: &str) -> Result<(), Error> {
        let document = parse(xml)?;
        let mut errors: Vec<StructuredError> = Vec::new();
        // SAFETY: `errors` and the document outlive the context, which is freed once. Each call accepts a
        // null context, and validation then fails.
        let status = unsafe {
            let context = bindings::xmlRelaxNGNewValidCtxt(self.0.as_ptr());
            bindings::xmlRelaxNGSetValidStructuredErrors(context, Some(collect), (&raw mut errors).cast());
            let status = bindings::xmlRelaxNGValidateDoc(context, document.doc_ptr());
            bindings::xmlRelaxNGFreeValidCtxt(context);
            status
        };
        if status == 0 {
            return Ok(());
        }
        // The innermost element at fault has the highest line.
        let error = errors.iter().rev().max_by_key(|error| error.line);
        Err(Error {
            line: error.and_then(|error| usize::try_from(error.line?).ok()).unwrap_or(1).max(1),
            cause: format!(
                "the schema forbids this: {}",
                error.and_then(|error| error.message.as_deref()).unwrap_or_default().trim()
            ),
        })
    }
}

/// Generic in the pointer, which libxml2 made `const` in version 2.12.
unsafe extern "C" fn collect<P: ErrorPointer>(errors: *mut c_void, error: P) {
    // SAFETY: libxml2 passes back the vector that `validate` gave it, with a valid error.
    unsafe { (*errors.cast::<Vec<StructuredError>>()).push(StructuredError::from_raw(error.as_const())) }
}

trait ErrorPointer {
    fn as_const(&self) -> *const bindings::xmlError;
}

impl ErrorPointer for *const bindings::xmlError {
    fn as_const(&self) -> *const bindings::xmlError {
        *self
    }
}

impl ErrorPointer for *mut bindings::xmlError {
    fn as_const(&self) -> *const bindings::xmlError {
        self.cast_const()
    }
}
