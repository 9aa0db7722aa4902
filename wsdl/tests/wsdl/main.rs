//! The validator and the stylesheets, through the library.

mod checks;
mod descriptions;
mod imports;
mod properties;
mod support;
