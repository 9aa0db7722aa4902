//! The definitions by name, and the findings so far.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use sjmsmdl::{Finding, Rule, near_miss, rules};

use super::interfaces::Declared;
use crate::element::{Element, Name};
use crate::{Error, Located, Report, Version, Wsdl};

pub struct Checker<'a> {
    pub wsdl: &'a Wsdl,
    pub version: Version,
    definitions: HashMap<(&'a str, Name<'a>), Vec<Element<'a>>>,
    /// The operations of each port type or interface that was visited.
    pub declared: HashMap<(usize, usize), Option<Rc<Declared<'a>>>>,
    namespaces: HashSet<&'a str>,
    findings: Vec<((usize, usize), Located)>,
    visited: HashSet<(usize, usize)>,
    hints_left: usize,
}

/// Why a name leads to no definition.
pub enum Unresolved {
    /// It may be in an import that gave no document.
    Unread,
    /// With the cause.
    Broken(String),
}

impl Wsdl {
    /// The rules that it breaks.
    pub fn check(&self) -> Result<Report, Error> {
        let mut report = Report { findings: self.findings.clone(), dialect: None };
        if let Some(version) = self.version() {
            let mut checker = Checker::new(self, version);
            report.dialect = checker.ports()?;
            checker.findings.sort_by_key(|(place, _)| *place);
            report.findings.extend(checker.findings.into_iter().map(|(_, located)| located));
        }
        Ok(report)
    }
}

impl<'a> Checker<'a> {
    /// The search for a near miss reads every name, so only this many findings get one.
    const HINTS: usize = 20;

    fn new(wsdl: &'a Wsdl, version: Version) -> Self {
        let mut definitions = HashMap::<_, Vec<_>>::new();
        for element in wsdl.top_level().filter(|element| element.is(element.tag())) {
            definitions.entry((element.tag(), element.name())).or_default().push(element);
        }
        let namespaces = wsdl.documents.iter().map(|document| document.root().name().namespace).collect();
        let (declared, findings, visited) = Default::default();
        Self { wsdl, version, definitions, declared, namespaces, findings, visited, hints_left: Self::HINTS }
    }

    pub fn add(&mut self, at: Element<'_>, rule: &'static Rule, message: impl Into<String>) {
        self.findings.push((at.id(), at.locate(Finding { rule, message: message.into() })));
    }

    pub fn has_error(&self) -> bool {
        let mut all = self.wsdl.findings.iter().chain(self.findings.iter().map(|(_, located)| located));
        all.any(|located| located.finding.is_error())
    }

    /// Whether this is the first visit. Many ports share a binding, whose faults are told once.
    pub fn enter(&mut self, element: Element<'_>) -> bool {
        self.visited.insert(element.id())
    }

    /// The definition of this `kind` that a QName in the element `from` names.
    pub fn find(
        &mut self,
        from: Element<'a>,
        qname: &'a str,
        kind: &'static str,
    ) -> Result<Element<'a>, Unresolved> {
        let broken =
            |cause: String| Err(Unresolved::Broken(format!("{from} names the {kind} {qname:?}, {cause}")));
        let name = match from.expand(qname) {
            _ if qname.is_empty() => return Err(Unresolved::Broken(format!("{from} names no {kind}"))),
            Ok(name) => name,
            Err(prefix) => return broken(format!("but the prefix {prefix:?} is not declared")),
        };
        let unread = &self.wsdl.unread;
        match self.definitions.get(&(kind, name)).map(Vec::as_slice) {
            Some([only]) => Ok(*only),
            Some(several) => broken(format!("which is defined {} times", several.len())),
            // An import may have imports of its own, in any namespace.
            None if unread.contains(name.namespace)
                || !(unread.is_empty() || self.namespaces.contains(name.namespace)) =>
            {
                Err(Unresolved::Unread)
            }
            None => {
                let names = self.wsdl.top_level().filter(|element| element.is(kind)).map(Element::name);
                let hint = self.hint(name, names);
                broken(format!("which is not defined in the namespace {:?}{hint}", name.namespace))
            }
        }
    }

    /// The same, with a finding if the name is wrong.
    pub fn follow(
        &mut self,
        from: Element<'a>,
        qname: &'a str,
        kind: &'static str,
    ) -> Result<Element<'a>, Unresolved> {
        self.find(from, qname, kind).inspect_err(|unresolved| {
            if let Unresolved::Broken(cause) = unresolved {
                self.add(from, &rules::WSDL_REFERENCE, cause);
            }
        })
    }

    /// What a wrong name may have been meant for, as the end of a sentence.
    pub fn hint(&mut self, wrong: Name<'_>, known: impl Iterator<Item = Name<'a>>) -> String {
        let Some(left) = self.hints_left.checked_sub(1) else { return String::new() };
        self.hints_left = left;
        let known: Vec<_> = known.collect();
        match known.iter().find(|name| name.local == wrong.local) {
            Some(name) => format!("; there is one in {:?}", name.namespace),
            None => near_miss(wrong.local, known.iter().map(|name| name.local))
                .map_or(String::new(), |meant| format!("; did you mean {meant:?}?")),
        }
    }
}
