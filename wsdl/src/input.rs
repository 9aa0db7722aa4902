use std::collections::BTreeMap;
use std::path::Path;

use bytes::Bytes;
use sjmsmdl::Limits;

use crate::{Error, Operation, Selection, Wsdl};

/// A WSDL as a party under test is given it, with the operation to call or to serve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WsdlInput {
    /// Which of the files is the WSDL. It may be invalid on purpose.
    pub file: String,
    /// That file and those that it imports, by relative path.
    pub files: BTreeMap<String, Bytes>,
    /// The namespace of the service.
    pub namespace: String,
    /// The local name of the service.
    pub service: String,
    /// The name of the port or endpoint.
    pub port: String,
    /// The name of the operation.
    pub operation: String,
}

impl WsdlInput {
    /// Reads the files.
    pub fn open(&self, limits: &Limits) -> Result<Wsdl, Error> {
        let files = |path: &Path| {
            self.files
                .get(&*path.to_string_lossy())
                .cloned()
                .ok_or_else(|| "there is no such file".to_owned())
        };
        let path = Path::new(&self.file);
        Wsdl::read(path, files(path).map_err(Error)?, &files, limits)
    }

    /// The operation that it names, in the WSDL that [`open`](Self::open) gave.
    pub fn operation(&self, wsdl: &Wsdl) -> Result<Operation, Error> {
        let Self { file, namespace, service, port, operation, .. } = self;
        let selection = Selection {
            service: Some(service.clone()),
            port: Some(port.clone()),
            operation: Some(operation.clone()),
        };
        wsdl.operations(&selection)?.into_iter().find(|found| found.port.namespace == *namespace).ok_or_else(|| {
            Error(format!("{file} has no operation {operation:?} at a SOAP/JMS port {port:?} of {{{namespace}}}{service}"))
        })
    }
}
