//! Rules on what a client made of its address and other settings.

use std::collections::BTreeMap;

use jms::{Destination, SendOptions};

use crate::binding::{property, setting, unquoted};
use crate::context::{SEND_SETTINGS, apply_send_setting};
use crate::rules::{self, Findings, Rule};
use crate::secret::{mask_setting, may_be_secret};
use crate::{Description, JmsUri, Role, Target};

pub fn settings(description: &Description<'_>, findings: &mut Findings) {
    let mut check = Check { description, findings };
    check.destinations();
    check.send_options();
    check.defaults();
    check.jndi_environment();
    check.property(
        setting::TARGET_SERVICE,
        property::TARGET_SERVICE,
        [&rules::TARGET_SERVICE_PRESENT, &rules::TARGET_SERVICE_VALUE],
    );
    check.property(
        setting::SOAP_ACTION,
        property::SOAP_ACTION,
        [&rules::SOAP_ACTION_PRESENT, &rules::SOAP_ACTION_VALUE],
    );
}

struct Check<'a> {
    description: &'a Description<'a>,
    findings: &'a mut Findings,
}

impl Check<'_> {
    fn destinations(&mut self) {
        let Description { role, message, context, .. } = *self.description;
        // Without the variant, nobody can tell what a name stands for.
        let Some(target) = context.uri.as_ref().and_then(JmsUri::target) else { return };
        self.destination(
            &rules::DESTINATION,
            "JMSDestination",
            message.headers.destination.as_ref(),
            vec![target],
        );
        if role == Role::Request {
            let by_queue = context.setting(setting::REPLY_TO_NAME).is_some();
            let rule = if by_queue { &rules::REPLY_TO_NAME } else { &rules::TOPIC_REPLY_TO_NAME };
            self.destination(rule, "JMSReplyTo", message.headers.reply_to.as_ref(), context.reply_targets());
        }
    }

    fn destination(
        &mut self,
        rule: &'static Rule,
        header: &str,
        found: Option<&Destination>,
        targets: Vec<Target>,
    ) {
        let jndi = &self.description.context.jndi;
        let allowed: Option<Vec<_>> = targets.into_iter().map(|target| jndi.locate(target)).collect();
        if let (Some(found), Some(allowed @ [wanted, ..])) = (found, allowed.as_deref())
            && !allowed.contains(found)
        {
            self.findings.add(rule, format!("{header} is {found}, but the settings name {wanted}"));
        }
    }

    fn send_options(&mut self) {
        let description = self.description;
        if let Some(mode) = description.delivery_mode() {
            let shows = |asked: SendOptions| asked.delivery_mode == mode;
            self.send_option(&rules::DELIVERY_MODE_HEADER, setting::DELIVERY_MODE, shows, || {
                format!("JMSDeliveryMode is {mode}")
            });
        }
        if let Some(priority) = description.priority() {
            let shows = |asked: SendOptions| asked.priority == priority;
            self.send_option(&rules::PRIORITY_HEADER, setting::PRIORITY, shows, || {
                format!("JMSPriority is {priority}")
            });
        }
        let shows = |asked: SendOptions| description.may_live_for(asked.time_to_live);
        self.send_option(&rules::EXPIRATION_HEADER, setting::TIME_TO_LIVE, shows, || {
            match description.time_to_live() {
                Some(0) => "JMSExpiration is 0".into(),
                Some(time_to_live) => format!("JMSExpiration is {time_to_live} ms after the send"),
                None => "JMSExpiration is not 0".into(),
            }
        });
    }

    /// Only a context that has the send call is taken to have every setting too.
    fn defaults(&mut self) {
        let context = self.description.context;
        let Some(send) = context.send.filter(|_| context.uri.is_some()) else { return };
        let usual = SendOptions::default();
        let unusual = [
            send.delivery_mode != usual.delivery_mode,
            send.priority != usual.priority,
            send.time_to_live != usual.time_to_live,
        ];
        for (name, _) in SEND_SETTINGS
            .into_iter()
            .zip(unusual)
            .filter(|(name, unusual)| *unusual && context.setting(name).is_none())
        {
            self.findings.add(
                &rules::DEFAULT_HEADERS,
                format!("no {name} was given, and the client did not use the default"),
            );
        }
    }

    fn send_option(
        &mut self,
        rule: &'static Rule,
        name: &str,
        shows: impl Fn(SendOptions) -> bool,
        found: impl Fn() -> String,
    ) {
        let allowed = self.description.context.allowed(name);
        if let Some(Err(cause)) =
            allowed.first().map(|value| apply_send_setting(&mut SendOptions::default(), name, value))
        {
            self.findings.add(&rules::SETTING_VALID, format!("{cause}, so the header cannot be checked"));
        }
        let is_honoured = |value: &str| {
            let mut asked = SendOptions::default();
            apply_send_setting(&mut asked, name, value).is_err() || shows(asked)
        };
        if !allowed.is_empty() && !allowed.iter().any(|value| is_honoured(value)) {
            self.findings.add(rule, format!("{name} is {}, but {}", allowed[0], found()));
        }
    }

    fn property(&mut self, name: &str, property: &str, [present, value]: [&'static Rule; 2]) {
        let allowed = self.description.context.allowed(name);
        let Some(wanted) = allowed.first() else { return };
        let sent = self.description.property(property);
        // An empty value and none mean the same, as over HTTP.
        if allowed.iter().any(|allowed| unquoted(allowed) == unquoted(sent.as_deref().unwrap_or_default())) {
            return;
        }
        match sent {
            None => self.findings.add(present, format!("{name} is {wanted:?}, but {property} is absent")),
            Some(sent) => {
                self.findings.add(value, format!("{name} is {wanted:?}, but {property} is {sent:?}"))
            }
        }
    }

    fn jndi_environment(&mut self) {
        let context = self.description.context;
        let Some(used) = &context.jndi.environment else { return };
        let settings = context.jndi_settings();
        // `jndiURL` and `jndi-java.naming.provider.url` set the same property, and have no rank.
        let mut choices = BTreeMap::<_, Vec<_>>::new();
        for (name, jndi_name) in &settings {
            choices.entry(jndi_name).or_default().extend(context.allowed(name));
        }
        for (name, jndi_name) in &settings {
            let allowed = &choices[jndi_name];
            let found = used.get(jndi_name);
            // An address must not hold a secret, so a client may leave one unused.
            if found.is_none() && may_be_secret(name) && context.environment.get(name).is_none() {
                continue;
            }
            if !allowed.iter().any(|value| found.is_some_and(|found| found == value)) {
                let found = found.map_or("absent".into(), |found| format!("{:?}", mask_setting(name, found)));
                let wanted = mask_setting(name, &allowed[0]);
                self.findings.add(
                    &rules::JNDI_ENVIRONMENT,
                    format!("{name} is {wanted:?}, but {jndi_name} was {found}"),
                );
            }
        }
    }
}
