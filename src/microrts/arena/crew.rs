//! Threads that share out a few short games with the thread that asks for them.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder, Yield};

use crate::budget::Budget;

/// Waking a thread costs as much as a small game, so a wait this short is spent awake.
const AWAKE: Duration = Duration::from_millis(2);
/// How long a helper stays awake for the next job.
const LINGERING: Duration = Duration::from_micros(200);
const NAP: Duration = Duration::from_millis(1);

/// In a job of more tasks, their order hardly matters.
const MAX_TIMED_TASKS: usize = 256;

/// The caller works too, and so never sleeps through a short job, as it would with rayon alone.
#[derive(Debug)]
pub(super) struct Crew {
    helpers: Option<ThreadPool>,
    /// How long each task of the recent jobs took, on a moving average.
    costs: Mutex<Vec<Duration>>,
}

impl Crew {
    pub fn new(cores: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = || ThreadPoolBuilder::new().num_threads(cores - 1).build();
        Ok(Self { helpers: (cores > 1).then(pool).transpose()?, costs: Mutex::default() })
    }

    /// The results of `work` for all numbers below `count`, in order, or an error of one. The
    /// calling thread keeps looking at `budget` while it waits.
    pub fn map<T: Send, E: Send>(
        &self,
        count: usize,
        budget: &Budget,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let order = self.longest_first(count);
        let (next, shares) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let take_part = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let done = numbers.map_while(|turn| order.get(turn)).map(|&at| {
                let started = Instant::now();
                Ok((at, work(at)?, started.elapsed()))
            });
            let share = done.collect::<Result<Vec<_>, E>>();
            // After an error, the others stop too.
            next.fetch_max(count, Ordering::Relaxed);
            shares.lock().expect("a push cannot panic").push(share);
        };
        match &self.helpers {
            None => take_part(),
            Some(pool) => {
                let busy = AtomicUsize::new(pool.current_num_threads().min(count));
                pool.in_place_scope(|scope| {
                    for _ in 0..busy.load(Ordering::Relaxed) {
                        scope.spawn(|_| {
                            let _shift = Shift(&busy);
                            take_part();
                            rayon::spawn(linger);
                        });
                    }
                    take_part();
                    wait_for(&busy, budget);
                });
            }
        }
        let mut done = Vec::new();
        for share in shares.into_inner().expect("a push cannot panic") {
            done.extend(share?);
        }
        done.sort_by_cached_key(|(at, ..)| *at);
        let mut costs = self.costs();
        costs.resize(count.min(MAX_TIMED_TASKS), Duration::ZERO);
        costs.iter_mut().zip(&done).for_each(|(cost, (.., took))| *cost = (*cost * 7 + *took) / 8);
        Ok(done.into_iter().map(|(_, result, _)| result).collect())
    }

    /// Short tasks come last, so that the threads end together.
    fn longest_first(&self, count: usize) -> Vec<usize> {
        let (costs, mut order) = (self.costs(), (0..count).collect_vec());
        if costs.len() == count {
            order.sort_by_key(|at| Reverse(costs[*at]));
        }
        order
    }

    fn costs(&self) -> MutexGuard<'_, Vec<Duration>> {
        self.costs.lock().expect("nothing that holds it can panic")
    }
}

fn linger() {
    let started = Instant::now();
    while rayon::yield_now() == Some(Yield::Idle) && started.elapsed() < LINGERING {
        thread::yield_now();
    }
}

/// Counts a helper out, even one that panics.
struct Shift<'a>(&'a AtomicUsize);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

fn wait_for(busy: &AtomicUsize, budget: &Budget) {
    let started = Instant::now();
    while busy.load(Ordering::Relaxed) > 0 && budget.expired().is_none() {
        if started.elapsed() < AWAKE { thread::yield_now() } else { thread::sleep(NAP) }
    }
}
