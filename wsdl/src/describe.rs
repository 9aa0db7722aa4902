//! Runs the stylesheets.

use std::sync::LazyLock;

use libxml2::Stylesheet;
use sjmsmdl::source::{Element, Source, SourceError};
use sjmsmdl::{Limits, mask, mask_setting};

use crate::{Error, Operation, Port, Version, Wsdl};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../xslt/", $name)))),*] };
}

fn compile(name: &str) -> Stylesheet {
    let files = files!("wsdl11.xsl", "wsdl20.xsl", "common.xsl", "facts.xsl", "messages.xsl", "text.xsl");
    Stylesheet::compile(name, files).expect("the built-in stylesheets are valid")
}

static WSDL11: LazyLock<Stylesheet> = LazyLock::new(|| compile("wsdl11.xsl"));
static WSDL20: LazyLock<Stylesheet> = LazyLock::new(|| compile("wsdl20.xsl"));

/// Which operations are meant. Whatever is `None` may have any name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The local name of the service.
    pub service: Option<String>,
    /// The name of the port or endpoint.
    pub port: Option<String>,
    /// The name of the operation.
    pub operation: Option<String>,
}

impl Wsdl {
    /// The expected messages of the selected operations, as an SJMSMDL document with passwords masked. `None` if no
    /// SOAP/JMS port has what is selected.
    pub fn describe(&self, selection: &Selection) -> Result<Option<String>, Error> {
        let wanted = if selection.operation.is_some() { "operation" } else { "port" };
        let has_it = |output: &Source| output.document().descendants().any(|node| node.has_tag_name(wanted));
        Ok(self.transform(selection, true)?.filter(has_it).map(|output| masked(&output)))
    }

    /// Each SOAP/JMS port, with its settings in effect.
    pub fn ports(&self) -> Result<Vec<Port>, Error> {
        self.read_ports(&Selection::default(), false, |port| Ok(vec![Port::read(port, port)?]))
    }

    /// Each operation that is selected.
    pub fn operations(&self, selection: &Selection) -> Result<Vec<Operation>, Error> {
        self.read_ports(selection, true, |port| {
            let messages =
                port.named(&["operation"]).flat_map(|operation| operation.named(&["request", "one-way"]));
            messages
                .map(|first| {
                    Ok(Operation { port: Port::read(port, first)?, one_way: first.name() == "one-way" })
                })
                .collect()
        })
    }

    fn read_ports<T>(
        &self,
        selection: &Selection,
        with_messages: bool,
        read: impl Fn(Element<'_>) -> Result<Vec<T>, SourceError>,
    ) -> Result<Vec<T>, Error> {
        let Some(output) = self.transform(selection, with_messages)? else { return Ok(Vec::new()) };
        let no_files = |_: &str| Err(String::new());
        let ports = output.root(&no_files).named(&["port"]).map(read).collect::<Result<Vec<_>, _>>();
        Ok(ports.map_err(|error| self.indescribable(error.cause))?.into_iter().flatten().collect())
    }

    fn transform(&self, selection: &Selection, with_messages: bool) -> Result<Option<Source>, Error> {
        let Some(version) = self.version() else { return Ok(None) };
        self.check_steps(version)?;
        if with_messages {
            self.check_size(version, selection)?;
        }
        let stylesheet = if version == Version::Wsdl11 { &WSDL11 } else { &WSDL20 };
        // The stylesheet may read no file, so it is given them all at once.
        let roots = self
            .documents
            .iter()
            .map(|document| &document.source.document().input_text()[document.root().node.range()]);
        let input: String = ["<documents>"].into_iter().chain(roots).chain(["</documents>"]).collect();
        let parameters = [
            ("service", selection.service.as_deref().unwrap_or_default()),
            ("port", selection.port.as_deref().unwrap_or_default()),
            ("operation", selection.operation.as_deref().unwrap_or_default()),
            ("messages", if with_messages { "yes" } else { "no" }),
        ];
        let output = stylesheet.apply(&input, &parameters).map_err(|error| self.indescribable(error))?;
        Source::parse(&output.into(), &Limits::DEFAULT).map(Some).map_err(|error| self.indescribable(error))
    }

    fn indescribable(&self, cause: impl std::fmt::Display) -> Error {
        Error(format!("{}: it cannot be described: {cause}", self.documents[0].path.display()))
    }
}

/// The text of a description, with `***` for each password.
fn masked(output: &Source) -> String {
    let xml = output.document().input_text();
    let (mut masked, mut copied) = (String::from(r#"<?xml version="1.0" encoding="UTF-8"?>"#), 0);
    for node in output.document().descendants().filter(|node| node.is_text()) {
        let text = node.text().unwrap_or_default();
        let setting = node
            .parent()
            .filter(|parent| parent.has_tag_name("setting"))
            .and_then(|parent| parent.attribute("name"));
        let shown = setting.map_or_else(|| mask(text), |name| mask_setting(name, text));
        if shown != text {
            masked.extend([&xml[copied..node.range().start], &quick_xml::escape::partial_escape(&*shown)]);
            copied = node.range().end;
        }
    }
    masked + &xml[copied..]
}
