//! What the harness knows of a party's settings, be they from an address or from a WSDL.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use party::{Feature, JndiProvider, WsdlInput};
use sjmsmdl::{Context, Finding, Level, Role};
use wsdl::{Version, Wsdl};

use super::directory::CASE;
use super::inputs::{Inputs, PartyInputs};
use super::loader::Loader;
use super::{CaseError, placeholders};

/// What a party's inputs come to. The party must work that out for itself.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// As it is written, so perhaps invalid.
    pub address: Option<String>,
    pub context: Context,
    /// Why the party must refuse its WSDL.
    pub wsdl_error: Option<Finding>,
}

impl Setup {
    /// The address of a service. Where a WSDL that it must refuse would lead is of no account.
    pub fn listens_at(&self) -> Option<&str> {
        self.address.as_deref().filter(|_| self.wsdl_error.is_none())
    }

    /// The same at this address.
    pub fn at(self, address: String) -> Self {
        Self {
            context: Context { uri: address.parse().ok(), ..self.context },
            address: Some(address),
            ..self
        }
    }
}

impl Loader<'_> {
    /// Reads the party's WSDL, if it has one, and holds that against the case. `role` is that of its first message.
    pub fn set_up(
        &self,
        party: &mut PartyInputs,
        case: &Inputs,
        role: Option<Role>,
        jndi: &JndiProvider,
    ) -> Result<(), CaseError> {
        let Some((input, line)) = &mut party.wsdl else { return Ok(()) };
        let line = *line;
        let invalid = |cause: &dyn ToString| self.error(CASE, line, cause.to_string());
        let wsdl = self.read_wsdl(input, jndi).map_err(|cause| invalid(&cause))?;
        let report = wsdl.check().map_err(|cause| invalid(&cause))?;
        // A slip would otherwise pass for a test of how the party takes it.
        let is_slip = |found: &Finding| found.rule.level > Level::Note && !case.rules.contains(&found.rule);
        if let Some(Finding { rule, message }) =
            report.findings.iter().map(|located| &located.finding).find(|found| is_slip(found))
        {
            return Err(invalid(&format!(
                "the WSDL breaks {} ({message}); if it is meant to, name that in a <rule>",
                rule.name
            )));
        }
        // A file that is no WSDL has no version, so there the case may say which is meant.
        let is_wsdl20 = wsdl
            .version()
            .map_or(party.needs.contains(&Feature::Wsdl20), |version| version == Version::Wsdl20);
        party.needs.insert(if is_wsdl20 { Feature::Wsdl20 } else { Feature::Wsdl11 });

        party.setup.wsdl_error = report.first_error().cloned();
        let operation = match input.operation(&wsdl) {
            Err(_) if party.setup.wsdl_error.is_some() => return Ok(()),
            operation => operation.map_err(|cause| invalid(&cause))?,
        };
        if operation.port.version != case.version {
            return Err(invalid(&format!("the case is for SOAP {}, and the port is not", case.version)));
        }
        if role.is_some_and(|role| operation.one_way != (role == Role::OneWay)) {
            let file = if operation.one_way { "one-way.xml" } else { "request.xml" };
            return Err(invalid(&format!("the operation {:?} goes with {file}", input.operation)));
        }
        let environment = std::mem::take(&mut party.setup.context.environment);
        party.setup.context = Context { environment, ..operation.port.context() };
        party.setup.address = operation.port.address;
        Ok(())
    }

    /// Puts the WSDL and its imports into `input`.
    fn read_wsdl(&self, input: &mut WsdlInput, jndi: &JndiProvider) -> Result<Wsdl, String> {
        let files = RefCell::new(BTreeMap::new());
        let read = |path: &Path| {
            let name = path.to_string_lossy();
            let bytes = placeholders::fill_wsdl(self.read(&name)?, jndi);
            files.borrow_mut().insert(name.into(), bytes.clone());
            Ok::<_, String>(bytes)
        };
        let path = Path::new(&input.file);
        let wsdl =
            Wsdl::read(path, read(path)?, &read, &self.parser.limits).map_err(|error| error.to_string());
        // The validator has no use for schemas, but a party may.
        for schema in self.names.iter().filter(|name| name.to_lowercase().ends_with(".xsd")) {
            read(schema.as_ref())?;
        }
        input.files = files.into_inner();
        wsdl
    }
}
