use jms::Message;

use crate::binding::property;

/// A way of doing SOAP over JMS that is not this standard, known by its signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Dialect {
    /// `jms:NAME` with no variant, or `SOAPJMS_` properties with no request URI and no binding version.
    #[strum(serialize = "Spring-WS")]
    SpringWs,
    /// `jms:/NAME?transport.jms...`, also in Synapse and WSO2.
    #[strum(serialize = "Axis2")]
    Axis2,
    /// `jms:/queue?destination=...`, or the property `transportVersion` or `endpointURL`.
    #[strum(serialize = "IBM before the standard")]
    Ibm,
    /// Its own transport in a WSDL, or the property `Content_Type`, `SoapAction` or `Mime_Version`.
    #[strum(serialize = "TIBCO")]
    Tibco,
    /// A draft's namespace, or the property `SOAPJMS_requestIRI`.
    #[strum(serialize = "a draft of the standard")]
    Draft,
    /// `jms://...`, as in SoapUI, JAX-WS RI, JBoss and Mule.
    #[strum(serialize = "authority style")]
    Authority,
    /// Its own transport in a WSDL.
    #[strum(serialize = "CXF before the standard")]
    Cxf,
}

impl Dialect {
    /// The dialect of an address.
    pub fn of_uri(uri: &str) -> Option<Self> {
        let (path, query) = uri.split_once('?').unwrap_or((uri, ""));
        match path.get(4..).filter(|_| path[..4].eq_ignore_ascii_case("jms:"))? {
            path if path.starts_with("//") => Some(Self::Authority),
            "/queue" | "/topic" if query.contains("destination=") => Some(Self::Ibm),
            path if path.starts_with('/') => Some(Self::Axis2),
            path if !path.is_empty() && !path.contains(':') => Some(Self::SpringWs),
            _ => None,
        }
    }

    /// The dialect of a port in a WSDL, from the transport of its binding and its address.
    pub fn of_port(transport: &str, address: &str) -> Option<Self> {
        let has_variant = address.starts_with("jms:") && Self::of_uri(address).is_none();
        match transport.trim_end_matches('/') {
            "http://www.tibco.com/namespaces/ws/2004/soap/binding/JMS" => Some(Self::Tibco),
            "http://cxf.apache.org/transports/jms" => Some(Self::Cxf),
            draft if draft.ends_with("/soap/bindings/JMS") => Some(Self::Draft),
            // Several stacks share this one.
            "http://schemas.xmlsoap.org/soap/jms" if !has_variant => {
                Self::of_uri(address).or(Some(Self::Authority))
            }
            // The port claims the standard, so a dialect in its address is a fault of the address.
            own if own.to_ascii_lowercase().contains("soapjms") => None,
            _ => Self::of_uri(address),
        }
    }

    /// The dialect of a message. One that has the standard's own properties has none, whatever it adds.
    pub fn of_message(message: &Message) -> Option<Self> {
        let has = |names: &[&str]| names.iter().any(|name| message.properties.get(name).is_some());
        if let Some(uri) = message.properties.string(property::REQUEST_URI) {
            Self::of_uri(&uri)
        } else if has(&["SOAPJMS_requestIRI"]) {
            Some(Self::Draft)
        } else if has(&[property::BINDING_VERSION]) {
            None
        } else if has(&[property::CONTENT_TYPE]) {
            Some(Self::SpringWs)
        } else if has(&["transportVersion", "endpointURL"]) {
            Some(Self::Ibm)
        } else {
            has(&["Content_Type", "SoapAction", "Mime_Version"]).then_some(Self::Tibco)
        }
    }
}
