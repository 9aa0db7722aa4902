//! The rules on a WSDL. They look only at what is SOAP/JMS, or is evidently meant to be.

mod address;
mod checker;
mod interfaces;
mod operations;
mod ports;
mod settings;
