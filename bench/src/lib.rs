//! The benchmarks of sjms.
