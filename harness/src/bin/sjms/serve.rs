//! `serve`.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;

use serde_json::json;
use sjms::live::{Answers, Exchange, Serving};
use sjms::report::{self, counted, printable};
use sjmsmdl::{Dialect, Finding, Limits};

use crate::args::{Format, VerdictArgs};
use crate::conclusion::verdict;
use crate::config::Config;
use crate::live_args::ServeArgs;
use crate::output::{complain, print, print_json};
use crate::progress::interruption;
use crate::{Error, Exit, live};

pub fn serve(args: &ServeArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let mut serving = Serving {
        address: args.site.address.clone(),
        version: args.site.soap,
        one_way: args.one_way,
        ..Serving::default()
    };
    let address = live::address(&args.site, None);
    if let Some(operations) = address.operations(&limits)? {
        let port = &operations[0].port;
        (serving.address, serving.version) =
            (port.address.clone().unwrap_or_default(), Some(address.version_at(port)?));
        serving.operations = operations;
    }
    if let Some(path) = &args.answer {
        serving.answers = Answers::read(path, serving.version, &limits)?;
    }
    let site = live::site(&args.site.broker, None, config, limits)?;
    let archive = live::archive(&args.site, &site)?;
    let (mut summary, mut trouble) = (Summary::default(), None);
    let ready = |at: &_| {
        _ = writeln!(
            std::io::stderr(),
            "{}",
            printable(&sjmsmdl::mask_text(&format!(
                "Serving {at} at {}; Ctrl-C ends it.",
                site.provider.name()
            )))
        )
    };
    let watch = |exchange: Result<Exchange, String>| {
        let told = summary.add(&exchange, args.options);
        let saved = exchange.iter().try_for_each(|exchange| {
            live::save(archive.as_ref(), &format!("{:06}", summary.count), exchange)
        });
        // Going on would consume messages of which no record is kept.
        trouble = told.and(saved).err().map(|error| error.to_string());
        if trouble.is_some() || Some(summary.count as u64) == args.count {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let ending = site.serve(&serving, ready, watch, interruption());
    match (ending, summary.count) {
        (Err(error), 0) => return live::failed(error),
        (Err(error), _) => {
            complain(&error.to_string());
            summary.is_cut_short = true;
        }
        (Ok(()), _) => {}
    }
    let exit = summary.conclude(args.options)?;
    trouble.map_or(Ok(exit), |cause| Err(cause.into()))
}

#[derive(Default)]
struct Summary {
    count: usize,
    passed: usize,
    failed: usize,
    /// The first finding of each rule, and how many there were.
    rules: BTreeMap<&'static str, (Finding, usize)>,
    is_cut_short: bool,
}

impl Summary {
    /// Counts a message and, unless the output is JSON, tells of it.
    fn add(&mut self, exchange: &Result<Exchange, String>, options: VerdictArgs) -> Result<(), Error> {
        self.count += 1;
        let (exit, told) = match exchange {
            Err(cause) => (Exit::NoVerdict, printable(&sjmsmdl::mask_text(cause)) + "\n"),
            Ok(Exchange { role, request, request_findings: findings, .. }) => {
                for finding in findings {
                    self.rules.entry(finding.rule.name).or_insert((finding.clone(), 0)).1 += 1;
                }
                let dialect =
                    Dialect::of_message(request).map(|name| format!("It looks like a dialect: {name}.\n"));
                let listed =
                    String::from_iter(dialect.into_iter().chain(findings.iter().map(report::finding)));
                (
                    verdict(findings, options.strict),
                    format!("{role}, {}\n{listed}", report::on_the_wire(request)),
                )
            }
        };
        self.passed += usize::from(matches!(exit, Exit::Conforms));
        self.failed += usize::from(matches!(exit, Exit::DoesNotConform));
        if options.format == Format::Json { Ok(()) } else { print(&format!("{exit} {}: {told}", self.count)) }
    }

    fn conclude(&self, options: VerdictArgs) -> Result<Exit, Error> {
        let Self { count, passed, failed, .. } = *self;
        let (unjudged, is_clean) =
            (count - passed - failed, count > 0 && passed == count && !self.is_cut_short);
        let exit = Exit::from(if failed > 0 { Some(false) } else { is_clean.then_some(true) });
        if options.format == Format::Json {
            let findings = self.rules.values().map(|(finding, count)| {
                let mut counted = json!(finding);
                counted["count"] = json!(count);
                counted
            });
            let summary =
                json!({ "received": count, "passed": passed, "failed": failed, "unjudged": unjudged });
            print_json(&json!({ "summary": summary, "findings": Vec::from_iter(findings) }))?;
        } else {
            let rules = String::from_iter(
                self.rules
                    .iter()
                    .map(|(name, (finding, count))| format!("{count:6}  {} {name}\n", finding.rule.level)),
            );
            let unjudged = if unjudged > 0 { format!(", {unjudged} with no verdict") } else { String::new() };
            let blame = if failed > 0 { "; client or provider at fault" } else { "" };
            print(&format!(
                "\n{rules}{exit}  {}: {passed} passed, {failed} failed{unjudged}{blame}\n",
                counted(count, "message")
            ))?;
        }
        Ok(exit)
    }
}
