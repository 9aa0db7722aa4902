//! An action as a plan or a model writes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jms::MessageType;
use reference::ReferenceClient;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sjmsmdl::{Limits, MessageParser, Payload, SoapVersion, source, unknown_name};
use strum::VariantNames;
use toml::Spanned;
use wsdl::Selection;

use super::check::{Check, Namespaces, Query};
use super::operation::Action;
use super::request::Request;
use crate::files::read_body;
use crate::live::{Address, LiveError};
use crate::toml_file::{TomlFile, in_order};

const KEYS: [&str; 13] = [
    "address",
    "service",
    "port",
    "operation",
    "soap",
    "soap-action",
    "one-way",
    "text",
    "request",
    "request-file",
    "fault",
    "checks",
    "take",
];

#[derive(Deserialize)]
struct Part<T> {
    #[serde(default)]
    namespaces: Namespaces,
    #[serde(default = "BTreeMap::new")]
    actions: BTreeMap<Spanned<String>, T>,
}

/// The actions of a file in their order, and where each is named. They may have `other_keys`, which the caller reads.
pub fn read_all(
    file: &TomlFile,
    other_keys: &[&str],
    limits: Limits,
) -> Result<(Vec<Spanned<String>>, Vec<Action>), String> {
    let (keys, known): (Part<BTreeMap<Spanned<String>, IgnoredAny>>, _) =
        (file.read()?, [&KEYS, other_keys].concat());
    if let Some(key) =
        keys.actions.values().flat_map(BTreeMap::keys).find(|key| !known.contains(&key.get_ref().as_str()))
    {
        return Err(file.at(key, unknown_name("key", key.get_ref(), &known)));
    }
    let Part::<Written> { namespaces, actions } = file.read()?;
    if actions.is_empty() {
        return Err(file.about("it has no [actions.NAME]"));
    }
    let read = |(name, written): (_, Written)| {
        written.read(&name, file, &namespaces, MessageParser { limits }).map(|action| (name, action))
    };
    in_order(actions).into_iter().map(read).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Written {
    address: Spanned<String>,
    service: Option<String>,
    port: Option<String>,
    operation: Option<String>,
    soap: Option<Spanned<toml::Value>>,
    soap_action: Option<String>,
    #[serde(default)]
    one_way: bool,
    #[serde(default)]
    text: bool,
    request: Option<Spanned<String>>,
    request_file: Option<Spanned<PathBuf>>,
    #[serde(default)]
    fault: bool,
    #[serde(default)]
    checks: BTreeMap<Spanned<String>, toml::Value>,
    #[serde(default)]
    take: BTreeMap<Spanned<String>, String>,
}

impl Written {
    fn read(
        &self,
        name: &Spanned<String>,
        file: &TomlFile,
        namespaces: &Namespaces,
        parser: MessageParser,
    ) -> Result<Action, String> {
        let misaddressed = |cause| file.at(&self.address, cause);
        let (mut call, version) = self.address(file)?.call(&parser.limits).map_err(misaddressed)?;
        call.one_way |= self.one_way;
        call.message_type = self.text.then_some(MessageType::Text);
        call.payload = Payload::new(call.version.wrap(""));
        if call.one_way && (self.fault || !self.checks.is_empty() || !self.take.is_empty()) {
            return Err(file.at(name, "a one-way action has no reply, and so no checks, take or fault"));
        }

        let check = |(path, expected): (Spanned<String>, toml::Value)| {
            let check = Query::new(path.get_ref(), namespaces).and_then(|query| Check::new(query, &expected));
            check.map_err(|cause| file.at(&path, cause))
        };
        let take = |(name, path): (Spanned<String>, String)| match Query::new(&path, namespaces) {
            Ok(query) => Ok((name.into_inner(), query)),
            Err(cause) => Err(file.at(&name, cause)),
        };
        Ok(Action {
            name: name.get_ref().clone(),
            prepared: (ReferenceClient { parser }.prepare(&call))
                .map_err(|failure| misaddressed(LiveError::from(failure).to_string()))?,
            version,
            is_one_way: call.one_way,
            request: self.request(file, version.unwrap_or_default(), &parser)?,
            expects_fault: self.fault,
            checks: in_order(self.checks.clone()).into_iter().map(check).collect::<Result<_, _>>()?,
            takes: in_order(self.take.clone()).into_iter().map(take).collect::<Result<_, _>>()?,
            parser,
        })
    }

    fn address(&self, file: &TomlFile) -> Result<Address, String> {
        let text = self.address.get_ref();
        let soap = self.soap.as_ref().map(|given| {
            let name = given.get_ref().as_str().map_or_else(|| given.get_ref().to_string(), String::from);
            name.parse()
                .map_err(|_| file.at(given, unknown_name("SOAP version", &name, SoapVersion::VARIANTS)))
        });
        Ok(Address {
            text: if Address::is_uri(text) { text.clone() } else { file.beside(text).display().to_string() },
            selection: Selection {
                service: self.service.clone(),
                port: self.port.clone(),
                operation: self.operation.clone(),
            },
            soap: soap.transpose()?,
            action: self.soap_action.clone(),
            lead: "",
        })
    }

    fn request(
        &self,
        file: &TomlFile,
        version: SoapVersion,
        parser: &MessageParser,
    ) -> Result<Option<Request>, String> {
        let compile = |text: &str| Request::new(text, version, parser.limits).map(Some);
        match (&self.request, &self.request_file) {
            (None, None) => Ok(None),
            (Some(_), Some(second)) => Err(file.at(second, "give request or request-file, not both")),
            (Some(text), None) => {
                compile(text.get_ref()).map_err(|cause| file.at(text, format!("the request: {cause}")))
            }
            (None, Some(name)) => {
                let path = file.beside(name.get_ref());
                let bytes = read_body(&path, &parser.limits).map_err(|cause| file.at(name, cause))?;
                let template = source::xml_text(&bytes).and_then(|text| compile(&text));
                template.map_err(|cause| file.at(name, format!("{}: {cause}", path.display())))
            }
        }
    }
}
