//! Joins the results of generators that ran side by side.

use super::{LoadResult, Shape, StageResult, Timeline};

/// How far apart two generators may begin a stage: this part of its length, or else a second.
const SKEW: f64 = 0.5;

impl LoadResult {
    /// Adds the result of another generator that ran the same stages at the same time. Times go by each machine's clock.
    pub fn merge(mut self, other: &Self) -> Result<Self, String> {
        if other.generators.iter().any(|id| self.generators.contains(id)) {
            return Err("it holds a generator that is counted already".into());
        }
        let differs_in_length =
            !self.is_cut_short() && !other.is_cut_short() && self.stages.len() != other.stages.len();
        if differs_in_length || (&self.thresholds, self.stand_in) != (&other.thresholds, other.stand_in) {
            return Err("it comes from another plan".into());
        }
        for (index, theirs) in other.stages.iter().enumerate() {
            match self.stages.get_mut(index) {
                Some(ours) => ours.merge(theirs).map_err(|cause| format!("stage {}: {cause}", index + 1))?,
                None => self.stages.push(theirs.clone()),
            }
        }
        self.timeline.merge(&other.timeline)?;
        self.generators.extend_from_slice(&other.generators);
        self.strict |= other.strict;
        self.interrupted |= other.interrupted;
        self.error = self.error.or(other.error.clone());
        Ok(self)
    }
}

impl StageResult {
    fn merge(&mut self, other: &Self) -> Result<(), String> {
        self.shape = match (self.shape, other.shape) {
            (Shape::Users(ours), Shape::Users(theirs)) => Shape::Users(ours + theirs),
            (Shape::Rate(ours), Shape::Rate(theirs)) => Shape::Rate(ours + theirs),
            (Shape::Burst(ours), Shape::Burst(theirs)) => Shape::Burst(ours + theirs),
            _ => return Err("it has another shape".into()),
        };
        if !self.actions.iter().map(|row| &row.action).eq(other.actions.iter().map(|row| &row.action)) {
            return Err("it has other actions".into());
        }
        if self.planned_seconds != other.planned_seconds {
            return Err("it has another length".into());
        }
        // Otherwise the sum of their users would be a load that the service never had.
        let later = (other.started - self.started).as_seconds_f64();
        if later.abs() > (SKEW * self.seconds.max(other.seconds)).max(1.0) {
            return Err(format!(
                "it began {:.1} s apart from the others, so they did not load the service together; use --start-at",
                later.abs()
            ));
        }
        self.seconds = self.seconds.max(later + other.seconds) - later.min(0.0);
        self.started = self.started.min(other.started);
        if let Some((ours, theirs)) = self.arrivals.as_mut().zip(other.arrivals) {
            ours.due += theirs.due;
            ours.made += theirs.made;
            ours.held += theirs.held;
            ours.dropped += theirs.dropped;
            ours.unfinished += theirs.unfinished;
            ours.per_second += theirs.per_second;
        }
        self.lag.add(&other.lag);
        self.saved_in = None;
        self.actions.iter_mut().zip(&other.actions).for_each(|(ours, theirs)| ours.add(theirs));
        Ok(())
    }
}

impl Timeline {
    fn merge(&mut self, other: &Self) -> Result<(), String> {
        if self.slices.is_empty() || (other.started < self.started && !other.slices.is_empty()) {
            let later = std::mem::replace(self, other.clone());
            return if later.slices.is_empty() { Ok(()) } else { self.merge(&later) };
        }
        let offset = ((other.started - self.started).as_seconds_f64() / self.slice_seconds).round() as usize;
        if !other.slices.is_empty()
            && (self.slice_seconds != other.slice_seconds || offset > self.slices.len() + 10)
        {
            return Err("its stages have other lengths".into());
        }
        for (index, theirs) in (offset..).zip(&other.slices) {
            let ours = self.slice(index);
            ours.sent += theirs.sent;
            ours.ok += theirs.ok;
            ours.failed += theirs.failed;
            ours.from_schedule.add(&theirs.from_schedule);
        }
        Ok(())
    }

    pub(super) fn slice(&mut self, index: usize) -> &mut super::Slice {
        if index >= self.slices.len() {
            self.slices.resize_with(index + 1, Default::default);
        }
        &mut self.slices[index]
    }
}
