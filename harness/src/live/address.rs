//! From the way that a user names a service to what its client is told.

use std::path::Path;

use party::Call;
use sjmsmdl::binding::setting;
use sjmsmdl::{Dialect, Limits, Origin, SoapVersion};
use wsdl::{Operation, Port, Selection};

/// A service, as a command or a file names it.
#[derive(Clone, Debug, Default)]
pub struct Address {
    /// A `jms:` URI, or the path of a WSDL.
    pub text: String,
    /// Which part of the WSDL.
    pub selection: Selection,
    /// The version of SOAP, where it is given.
    pub soap: Option<SoapVersion>,
    /// The SOAP action, where it is given.
    pub action: Option<String>,
    /// What the names of these options start with where the user gives them, such as `--`.
    pub lead: &'static str,
}

impl Address {
    /// Whether this text is meant as a URI.
    pub fn is_uri(text: &str) -> bool {
        text.get(..4).is_some_and(|scheme| scheme.eq_ignore_ascii_case("jms:"))
    }

    /// The operations of the one port that is meant. `None` if the address is a URI.
    pub fn operations(&self, limits: &Limits) -> Result<Option<Vec<Operation>>, String> {
        let lead = self.lead;
        if Self::is_uri(&self.text) {
            return match Dialect::of_uri(&self.text) {
                Some(dialect) => {
                    Err(format!("the address is in a dialect, {dialect}; `sjms check uri` says more"))
                }
                None if self.selection != Selection::default() => Err(format!(
                    "{lead}service, {lead}port and {lead}operation go with a WSDL, not with a URI"
                )),
                None => Ok(None),
            };
        }
        let path = Path::new(&self.text);
        let (wsdl, report) = crate::files::read_wsdl(path, limits).map_err(|cause| match path.exists() {
            true => cause,
            false => cause + "; an address is a jms: URI or a WSDL file",
        })?;
        if let Some(error) = report.first_error() {
            return Err(format!("the WSDL is wrong, as `sjms check wsdl` shows: {}", error.message));
        }
        let found = wsdl.operations(&self.selection).map_err(|error| error.to_string())?;
        let mut ports =
            Vec::from_iter(found.iter().map(|Operation { port: Port { service, name, .. }, .. }| {
                format!("{lead}service {service} {lead}port {name}")
            }));
        ports.dedup();
        match &ports[..] {
            [] => Err(
                "the WSDL has no such operation at a SOAP/JMS port; `sjms describe wsdl` shows those that it has".into(),
            ),
            [_] => Ok(Some(found)),
            _ => Err(format!("the WSDL has several SOAP/JMS ports; give one of: {}", ports.join(", "))),
        }
    }

    /// A call of its one operation that has no payload yet, and the version of SOAP if anything fixes it.
    pub fn call(&self, limits: &Limits) -> Result<(Call, Option<SoapVersion>), String> {
        let (mut call, mut version) = (Call::default(), self.soap);
        call.address.clone_from(&self.text);
        match self.operations(limits)?.as_deref() {
            None => {}
            Some([Operation { port, one_way }]) => {
                (call.address, call.one_way) = (port.address.clone().unwrap_or_default(), *one_way);
                version = Some(self.version_at(port)?);
                for given in port.settings.iter().filter(|given| given.from != Origin::Uri) {
                    call.settings.set(&given.name, &given.value)?;
                }
            }
            Some(several) => {
                return Err(format!(
                    "the port has {} operations; name one with {}operation",
                    several.len(),
                    self.lead
                ));
            }
        }
        if let Some(action) = &self.action {
            call.settings.set(setting::SOAP_ACTION, action)?;
        }
        Ok((call, version))
    }

    /// The port's version, unless the user gave another.
    pub fn version_at(&self, port: &Port) -> Result<SoapVersion, String> {
        match self.soap.filter(|given| *given != port.version) {
            Some(other) => Err(format!(
                "the WSDL's port speaks SOAP {}, but {}soap says {other}",
                port.version, self.lead
            )),
            None => Ok(port.version),
        }
    }
}
