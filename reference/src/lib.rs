//! The reference SOAP over JMS 1.0 client and service.
