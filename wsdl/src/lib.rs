//! Check and describe the SOAP over JMS ports of a WSDL, in version 1.1 or 2.0.
//!
//! A [`Wsdl`] is a document with all that it imports. [`check`](Wsdl::check) says what is wrong with it, and where.
//! What it *means*, from the settings in effect to the expected messages, is worked out by the stylesheets in
//! `xslt/` alone.
//!
//! ```
//! let text = r#"
//!   <description xmlns="http://www.w3.org/ns/wsdl" xmlns:wsoap="http://www.w3.org/ns/wsdl/soap"
//!                xmlns:jms="http://www.w3.org/2010/soapjms/" xmlns:t="urn:t" targetNamespace="urn:t">
//!     <interface name="I"/>
//!     <binding name="B" type="http://www.w3.org/ns/wsdl/soap" wsoap:protocol="http://www.w3.org/2010/soapjms/">
//!       <jms:priority>7</jms:priority>
//!     </binding>
//!     <service name="S" interface="t:I"><endpoint name="E" binding="t:B" address="jms:queue:orders"/></service>
//!   </description>"#;
//! let limits = sjmsmdl::Limits::DEFAULT;
//! let wsdl = sjms_wsdl::Wsdl::read("orders.wsdl".as_ref(), text.into(), &sjms_wsdl::Disk(limits), &limits)?;
//!
//! assert!(wsdl.check()?.first_error().is_none());
//! assert_eq!(wsdl.ports()?[0].context().send_options()?.priority, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod describe;
mod documents;
mod element;
mod files;
mod input;
mod limits;
mod port;
mod report;
mod version;

pub use describe::Selection;
pub use documents::{Error, Wsdl};
pub use files::{Disk, Files};
pub use input::WsdlInput;
pub use port::{InEffect, Operation, Port, Setting};
pub use report::{Located, Report};
pub use version::Version;
