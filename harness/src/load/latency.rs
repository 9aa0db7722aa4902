//! A distribution of times.

use std::time::Duration;

use base64_simd::STANDARD;
use hdrhistogram::Histogram;
use hdrhistogram::serialization::{Deserializer, Serializer, V2DeflateSerializer};
use serde::{Deserialize, Serialize};

/// So a value is right to within 1 %.
const DIGITS: u8 = 2;

/// An HDR histogram of microseconds. Its size does not depend on how many it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Saved", try_from = "Saved")]
pub struct Latency {
    histogram: Histogram<u64>,
    /// Exact, which the histogram's own is not.
    longest: u64,
}

impl Default for Latency {
    fn default() -> Self {
        Self { histogram: Histogram::new(DIGITS).expect("up to five digits are allowed"), longest: 0 }
    }
}

impl Latency {
    pub(super) fn record(&mut self, time: Duration) {
        let microseconds = time.as_micros() as u64;
        self.histogram.record(microseconds).expect("the histogram grows to hold any value");
        self.longest = self.longest.max(microseconds);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.histogram.add(&other.histogram).expect("the histogram grows to hold any value");
        self.longest = self.longest.max(other.longest);
    }

    /// Adds the waits of the requests that would have been sent, one each `interval`, while a reply was awaited.
    pub(super) fn fill_in(&mut self, interval: Duration) {
        // This bounds the work.
        let shortest = (self.longest / 10_000).max(1);
        self.histogram = self.histogram.clone_correct((interval.as_micros() as u64).max(shortest));
    }

    /// In milliseconds, rounded up. `None` if it is empty.
    pub fn percentile(&self, percent: f64) -> Option<f64> {
        let microseconds = self.histogram.value_at_percentile(percent).min(self.longest);
        (!self.histogram.is_empty()).then(|| microseconds as f64 / 1e3)
    }
}

/// The percentiles are for other readers. We read the histogram.
#[derive(Serialize, Deserialize)]
struct Saved {
    p50_ms: Option<f64>,
    p90_ms: Option<f64>,
    p95_ms: Option<f64>,
    p99_ms: Option<f64>,
    p999_ms: Option<f64>,
    max_ms: Option<f64>,
    histogram: String,
}

impl From<Latency> for Saved {
    fn from(latency: Latency) -> Self {
        let mut bytes = Vec::new();
        V2DeflateSerializer::new()
            .serialize(&latency.histogram, &mut bytes)
            .expect("writing to memory cannot fail");
        let [p50_ms, p90_ms, p95_ms, p99_ms, p999_ms, max_ms] =
            [50.0, 90.0, 95.0, 99.0, 99.9, 100.0].map(|percent| latency.percentile(percent));
        Self { p50_ms, p90_ms, p95_ms, p99_ms, p999_ms, max_ms, histogram: STANDARD.encode_to_string(bytes) }
    }
}

impl TryFrom<Saved> for Latency {
    type Error = &'static str;

    fn try_from(saved: Saved) -> Result<Self, Self::Error> {
        let bytes = STANDARD.decode_to_vec(saved.histogram).unwrap_or_default();
        let mut histogram: Histogram<u64> =
            Deserializer::new().deserialize(&mut &bytes[..]).map_err(|_| "a histogram is damaged")?;
        histogram.auto(true);
        let longest = (saved.max_ms.unwrap_or_default() * 1e3).round() as u64;
        match histogram.equivalent(histogram.max(), longest) {
            true => Ok(Self { histogram, longest }),
            false => Err("a histogram does not agree with its max_ms"),
        }
    }
}
