//! Running a sweep's trials on this machine.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::{Counts, Progress, State, Sweep, SweepError, Trial, setting_text};
use crate::budget::Budget;
use crate::note;

/// How to run trials on this machine.
pub struct LocalOptions {
    /// The cores to fill. A trial takes one, unless the sweep file sets `jobs`.
    pub cores: usize,
    /// Start no more trials once one has failed.
    pub fail_fast: bool,
    /// When it expires, the running trials save their state and stop.
    pub budget: Budget,
}

impl Sweep<'_> {
    /// Gives each trial that has no result one attempt, and tells of each on stderr as it ends.
    pub fn run(&self, options: &LocalOptions) -> Result<Progress, SweepError> {
        let at_once = (options.cores / self.cores_per_trial()).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(at_once).build()?;
        let path = self.absolute_path()?;
        let Counts { trials, done, .. } = self.progress()?.counts();
        note!("{} of {trials} trials to run in {}", trials - done, self.folder.path().display());
        let ended = AtomicUsize::new(done);
        let gave_up = AtomicBool::new(false);
        let may_go_on = || options.budget.expired().is_none() && !gave_up.load(Ordering::Relaxed);
        let attempt = |trial: &Trial| {
            let state = self.job(trial, 1)?.run(self.program, &path, &options.budget)?;
            gave_up.fetch_or(options.fail_fast && state.error().is_some(), Ordering::Relaxed);
            if state != State::Waiting {
                let ended = ended.fetch_add(1, Ordering::Relaxed) + 1;
                let measure = self.design.measure_for(state.result().as_slice());
                let name = self.design.brief(&trial.varied);
                note!("[{ended}/{trials}] {}", state.line(trial, &name, Some(&measure.metric)));
            }
            Ok::<_, SweepError>(())
        };
        let mut attempted = HashSet::new();
        loop {
            let progress = self.progress()?;
            let untried = progress.unfinished().filter(|trial| !attempted.contains(&trial.id));
            let round = untried.min_set_by_key(|trial| trial.round);
            if round.is_empty() || !may_go_on() {
                return Ok(progress);
            }
            attempted.extend(round.iter().map(|trial| trial.id.clone()));
            let queue = round.into_iter().take_while(|_| may_go_on());
            pool.install(|| queue.par_bridge().try_for_each(attempt))?;
        }
    }

    fn cores_per_trial(&self) -> usize {
        let jobs = self.design.all_settings().filter(|(name, _)| *name == "jobs");
        jobs.filter_map(|(_, value)| setting_text(value).parse().ok()).fold(1, usize::max)
    }
}
