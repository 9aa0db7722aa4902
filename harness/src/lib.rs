//! The conformance suite and harness for SOAP over JMS 1.0.
