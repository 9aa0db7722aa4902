//! The traits that put a SOAP over JMS client or service under test.
