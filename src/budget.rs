//! How long a run may go on, and why it stopped.
//!
//! ```
//! use stratagem::budget::{Budget, StopReason};
//!
//! let budget = Budget::new(None, Some(100));
//! assert_eq!(budget.exceeded(99), None);
//! assert_eq!(budget.exceeded(100), Some(StopReason::CountLimit));
//! ```

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum StopReason {
    #[strum(to_string = "the time limit was reached")]
    TimeLimit,
    #[strum(to_string = "the count budget was spent")]
    CountLimit,
    #[strum(to_string = "it was interrupted")]
    Interrupted,
    #[strum(to_string = "every strategy in the space was tried")]
    SpaceExhausted,
    #[strum(to_string = "no strategy can score higher")]
    PerfectScore,
    #[strum(to_string = "the search found nothing new to try")]
    Stalled,
}

/// A request to stop, shared between threads. The command line raises it on Ctrl-C.
#[derive(Clone, Default)]
pub struct Interrupt {
    raised: Arc<AtomicBool>,
    is_wanted: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Interrupt {
    /// Also raised once `is_wanted` says so. It is asked often and on any thread, so it must be quick.
    pub fn asking(is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { raised: Arc::default(), is_wanted: Some(Arc::new(is_wanted)) }
    }

    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        if self.is_wanted.as_ref().is_some_and(|is_wanted| is_wanted()) {
            self.raise();
        }
        self.raised.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Interrupt").field(&self.raised).finish()
    }
}

/// One deadline and one count (games, rules) over all the stages of a run.
#[derive(Debug, Clone)]
pub struct Budget {
    started: Instant,
    used_before: Duration,
    time: Option<Duration>,
    count: Option<u64>,
    interrupt: Interrupt,
}

impl Budget {
    /// Starts the clock. `None` sets no limit.
    pub fn new(time: Option<Duration>, count: Option<u64>) -> Self {
        let interrupt = Interrupt::default();
        Self { started: Instant::now(), used_before: Duration::ZERO, time, count, interrupt }
    }

    pub fn unlimited() -> Self {
        Self::new(None, None)
    }

    /// Also stops when `interrupt` is raised.
    pub fn interrupted_by(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// Counts the time that a resumed run had already used.
    pub fn resumed_after(self, used_before: Duration) -> Self {
        Self { used_before, ..self }
    }

    /// The budget of a stage that must end once `share` of the whole time and count is used.
    pub fn until_share(&self, share: f64) -> Self {
        Self {
            time: self.time.map(|time| time.mul_f64(share)),
            count: self.count.map(|count| (count as f64 * share) as u64),
            ..self.clone()
        }
    }

    /// The budget of a stage that may use `share` of the time that is now left.
    pub fn for_share_of_rest(&self, share: f64) -> Self {
        let rest = self.time.unwrap_or_default().saturating_sub(self.elapsed());
        self.reserving(rest.mul_f64(1.0 - share), 0)
    }

    /// The budget of a stage that must leave `time` and `count` for what follows it.
    pub fn reserving(&self, time: Duration, count: u64) -> Self {
        Self {
            time: self.time.map(|all| all.saturating_sub(time)),
            count: self.count.map(|all| all.saturating_sub(count)),
            ..self.clone()
        }
    }

    /// The same deadline, with another count.
    pub(crate) fn counting_to(&self, count: u64) -> Self {
        Self { count: Some(count), ..self.clone() }
    }

    pub fn interrupt(&self) -> Interrupt {
        self.interrupt.clone()
    }

    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    pub fn count(&self) -> Option<u64> {
        self.count
    }

    pub fn elapsed(&self) -> Duration {
        self.used_before + self.started.elapsed()
    }

    /// Whether the count may reach `total`.
    pub fn allows(&self, total: u64) -> bool {
        self.count.is_none_or(|count| total <= count)
    }

    /// Why to stop now, whatever the count.
    pub fn expired(&self) -> Option<StopReason> {
        if self.interrupt.is_raised() {
            Some(StopReason::Interrupted)
        } else {
            self.time.filter(|time| self.elapsed() >= *time).map(|_| StopReason::TimeLimit)
        }
    }

    /// Why to stop now, with `spent` of the count used.
    pub fn exceeded(&self, spent: u64) -> Option<StopReason> {
        let counted_out = self.count.is_some_and(|count| spent >= count);
        counted_out.then_some(StopReason::CountLimit).or_else(|| self.expired())
    }
}

/// Reads `90s`, `10m`, `1h 30m`, or a bare number of seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}

/// For `#[serde(with)]` on a time: a number of seconds, or the text of [`parse_time`].
pub mod time {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer, de};
    use serde_json::Value;

    pub fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(time.as_secs_f64())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        let given = Value::deserialize(deserializer)?;
        let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
        super::parse_time(&text).map_err(|problem| {
            de::Error::custom(format!("{problem}; give seconds, or a time such as \"90s\""))
        })
    }
}

/// Like [`time`], for one that may be missing.
pub mod optional_time {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Time(#[serde(with = "super::time")] Duration);

    pub fn serialize<S: Serializer>(time: &Option<Duration>, to: S) -> Result<S::Ok, S::Error> {
        time.map(Time).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
        Ok(Option::deserialize(from)?.map(|Time(time)| time))
    }
}
