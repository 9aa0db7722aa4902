//! The faults that the service makes itself.

use sjmsmdl::{Payload, SoapVersion, Subcode, binding};

#[derive(Clone, Copy)]
pub enum Code {
    /// The message is at fault, for a reason that the binding may have a name for.
    Sender(Option<Subcode>),
    Receiver,
    VersionMismatch,
    MustUnderstand,
}

pub struct Fault {
    pub code: Code,
    pub reason: String,
}

/// The fault of a service that failed through no defect of the request.
pub fn server_fault(reason: &str, version: SoapVersion) -> Payload {
    Fault::new(Code::Receiver, reason).payload(version)
}

impl Fault {
    pub fn new(code: Code, reason: impl ToString) -> Self {
        Self { code, reason: reason.to_string() }
    }

    pub fn payload(&self, version: SoapVersion) -> Payload {
        let readable =
            self.reason.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
        let reason = quick_xml::escape::escape(readable);
        let content = match version {
            SoapVersion::Soap11 => {
                let code = match self.code {
                    Code::Sender(Some(subcode)) => format!("soapjms:{subcode}"),
                    Code::Sender(None) => "env:Client".into(),
                    Code::Receiver => "env:Server".into(),
                    Code::VersionMismatch => "env:VersionMismatch".into(),
                    Code::MustUnderstand => "env:MustUnderstand".into(),
                };
                format!("<faultcode>{code}</faultcode><faultstring>{reason}</faultstring>")
            }
            SoapVersion::Soap12 => {
                let (code, subcode) = match self.code {
                    Code::Sender(subcode) => ("Sender", subcode),
                    Code::Receiver => ("Receiver", None),
                    Code::VersionMismatch => ("VersionMismatch", None),
                    Code::MustUnderstand => ("MustUnderstand", None),
                };
                let subcode = subcode
                    .map(|name| format!("<env:Subcode><env:Value>soapjms:{name}</env:Value></env:Subcode>"));
                format!(
                    "<env:Code><env:Value>env:{code}</env:Value>{}</env:Code>\
                     <env:Reason><env:Text xml:lang=\"en\">{reason}</env:Text></env:Reason>",
                    subcode.unwrap_or_default()
                )
            }
        };
        Payload::new(
            version
                .wrap(&format!(r#"<env:Fault xmlns:soapjms="{}">{content}</env:Fault>"#, binding::NAMESPACE)),
        )
    }
}
