//! Takes one case from its directory to its result.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use party::{Failure, Feature};
use sjmsmdl::MessageParser;

use super::exchange::Cast;
use crate::adapter::Adapter;
use crate::corpus::{Case, CaseDirectory, CaseError, Placeholders};
use crate::judge::Judge;
use crate::live::Probe;
use crate::{CaseResult, Log, Party, Verdict};

pub struct Runner {
    pub cast: Cast,
    pub parser: MessageParser,
    /// Of the client and the service, those that are not the reference.
    pub under_test: Vec<Party>,
    pub adapters: Vec<Arc<Adapter>>,
    /// It plays the cases in place of the cast.
    pub probe: Option<Arc<Probe>>,
    /// Once the provider is gone, no further case is tried.
    pub provider_error: OnceLock<String>,
}

impl Runner {
    /// `None` for a case that could only test the reference, when something else is under test.
    pub async fn run_case(self: Arc<Self>, directory: CaseDirectory) -> Option<CaseResult> {
        if let Some(probe) = &self.probe {
            return probe.run_case(directory.id(), &self.provider_error).await;
        }
        let case = match self.load(&directory) {
            Ok(case) => case,
            Err(error) => return Some(CaseResult::unjudged(directory.id(), Verdict::Errored, error)),
        };
        if !self.under_test.is_empty() && !self.under_test.iter().any(|party| case.involves(*party)) {
            return None;
        }
        let adapters: Vec<_> = self.adapters.iter().filter(|adapter| case.involves(adapter.role)).collect();
        let has_client = case.involves(Party::Client);
        let mut result = self
            .play(&directory, case.clone(), &adapters)
            .await
            .unwrap_or_else(|cause| CaseResult::unjudged(directory.id(), Verdict::Errored, cause));
        // The reference client took an outcome in which it sends nothing, so the service had no part after all.
        if self.under_test == [Party::Service]
            && has_client
            && result.verdict == Verdict::Passed
            && result.checkpoints.is_empty()
        {
            return None;
        }
        for adapter in adapters {
            let is_suspect = result.verdict == Verdict::Errored
                || (result.verdict, result.blame) == (Verdict::Failed, Some(adapter.role));
            if is_suspect && self.provider_error.get().is_none() {
                let log = Log { party: adapter.role, lines: adapter.log().await };
                result.logs.extend((!log.lines.is_empty()).then_some(log));
            }
        }
        Some(result.about(&case))
    }

    fn load(&self, directory: &CaseDirectory) -> Result<Arc<Case>, CaseError> {
        if let Some(case) = &directory.loaded {
            return Ok(case.clone());
        }
        directory.load_for(&self.parser.limits, &self.placeholders()).map(Arc::new)
    }

    fn placeholders(&self) -> Placeholders {
        Placeholders { client: self.cast.client.jndi(), service: self.cast.service.jndi() }
    }

    async fn play(
        &self,
        directory: &CaseDirectory,
        mut case: Arc<Case>,
        adapters: &[&Arc<Adapter>],
    ) -> Result<CaseResult, String> {
        if let Some(error) = self.provider_error.get() {
            return Err(error.clone());
        }
        let assumed = self.placeholders();
        for adapter in adapters {
            adapter.prepare(&case.id, self.cast.timeout, &self.parser.limits).await?;
        }
        // Only now is each sure to have said what fills its placeholders.
        if self.placeholders() != assumed {
            case = self.load(directory).map_err(|error| error.to_string())?;
        }
        let [client_features, service_features] =
            [self.cast.client.features(), self.cast.service.features()].map(BTreeSet::from_iter);
        let lacking = |party: Party, needs: &BTreeSet<Feature>, has| {
            needs
                .difference(has)
                .next()
                .map(|feature| format!("the {party} does not claim the feature {feature}"))
        };
        let lacking = lacking(Party::Client, &case.client_needs, &client_features)
            .or_else(|| lacking(Party::Service, &case.service_needs, &service_features));
        if let Some(reason) = lacking {
            return Ok(CaseResult::unjudged(&case.id, Verdict::Skipped, reason));
        }

        let mut seen = self.cast.play(&case).await;
        if let Some(jms::Error::Unavailable(cause)) = &mut seen.provider_error {
            *cause = self.provider_error.get_or_init(|| sjmsmdl::mask_text(cause)).clone();
        }
        // A party that is alive says when it is done, whatever it has left undone.
        for adapter in adapters.iter().filter(|adapter| adapter.hung()) {
            let hang = Failure::Crashed(format!("it hung, and was not done after {:?}", self.cast.timeout));
            match adapter.role {
                Party::Client => seen.client = Some(Err(hang)),
                _ => seen.service = Some(Err(hang)),
            }
        }
        Ok(Judge { parser: self.parser, client_features, service_features }.judge(&case, &seen))
    }
}
