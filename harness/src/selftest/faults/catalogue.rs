use sjmsmdl::Rule;

use super::{client, provider, receiver, sender, service, wsdl};
use crate::Party;
use crate::selftest::twist::Twist;

/// A deliberate defect in a reference party.
#[derive(Clone)]
pub struct Fault {
    /// The party, and what it does wrong.
    pub name: String,
    /// Who has it.
    pub party: Party,
    /// The rule whose finding it must give.
    pub rule: &'static Rule,
    pub(in crate::selftest) twist: Twist,
}

/// Collects the faults of one party.
pub struct Planter<'a> {
    pub party: Party,
    faults: &'a mut Vec<Fault>,
}

impl Planter<'_> {
    pub fn plant(&mut self, name: &str, rule: &'static Rule, twist: Twist) {
        self.faults.push(Fault { name: format!("{}/{name}", self.party), party: self.party, rule, twist });
    }
}

/// Every planted fault.
pub fn planted() -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut bed = |party, sowers: &[fn(&mut Planter<'_>)]| {
        let mut planter = Planter { party, faults: &mut faults };
        sowers.iter().for_each(|sow| sow(&mut planter));
    };
    bed(Party::Client, &[client::plant, sender::plant, receiver::plant, wsdl::plant]);
    bed(Party::Service, &[service::plant, sender::plant, receiver::plant, wsdl::plant]);
    bed(Party::Provider, &[provider::plant]);
    faults
}
