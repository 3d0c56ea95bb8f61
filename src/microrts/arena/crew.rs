//! Threads that share out a few short games with the thread that asks for them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::budget::Budget;

/// Waking a thread costs as much as a small game, so a wait this short is spent awake.
const AWAKE: Duration = Duration::from_millis(2);
const NAP: Duration = Duration::from_millis(1);

/// The caller works too, and so never sleeps through a short job, as it would with rayon alone.
#[derive(Debug)]
pub(super) struct Crew {
    helpers: Option<ThreadPool>,
}

impl Crew {
    pub fn new(cores: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = || ThreadPoolBuilder::new().num_threads(cores - 1).build();
        Ok(Self { helpers: (cores > 1).then(pool).transpose()? })
    }

    /// The results of `work` for all numbers below `count`, in order, or an error of one. The
    /// calling thread keeps looking at `budget` while it waits.
    pub fn map<T: Send, E: Send>(
        &self,
        count: usize,
        budget: &Budget,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let (next, shares) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let take_part = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let done = numbers.take_while(|at| *at < count).map(|at| Ok((at, work(at)?)));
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
        done.sort_by_key(|(at, _)| *at);
        Ok(done.into_iter().map(|(_, result)| result).collect())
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
