//! How long a run may go on, and why it stopped.
//!
//! ```
//! use stratagem::budget::{Budget, StopReason};
//!
//! let budget = Budget::new(None, Some(100));
//! assert_eq!(budget.exceeded(99), None);
//! assert_eq!(budget.exceeded(100), Some(StopReason::CountLimit));
//! ```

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
#[derive(Debug, Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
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
