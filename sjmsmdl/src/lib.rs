//! Describe, check and compare SOAP over JMS 1.0 messages.
