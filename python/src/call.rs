//! Calls that run without the GIL, and end on Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use stratagem::budget::Interrupt;

use crate::json::error;

/// How often Python's signal handlers get to run.
pub const PERIOD: Duration = Duration::from_millis(50);

const MAX_JOBS: usize = 4096;

/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The thread that made a [`long`] call, and waits for it.
pub struct Caller(Sender<Errand>);

impl Caller {
    /// An exception in `errand` ends the call as Ctrl-C does, and later errands are dropped.
    pub fn run(&self, errand: impl FnOnce(Python) -> PyResult<()> + Send + 'static) {
        self.0.send(Box::new(errand)).ok();
    }
}

/// Runs `work` on `jobs` cores of its own, by default all, while this thread listens for signals.
/// After Ctrl-C it waits for the work to stop and save; after a second one it does not.
pub fn long<T: Send + 'static>(
    py: Python,
    jobs: Option<i64>,
    work: impl FnOnce(Interrupt) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    long_with_caller(py, jobs, |interrupt, _| work(interrupt))
}

pub fn long_with_caller<T: Send + 'static>(
    py: Python,
    jobs: Option<i64>,
    work: impl FnOnce(Interrupt, Caller) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    let is_allowed = |jobs: &usize| (1..=MAX_JOBS).contains(jobs);
    let threads = jobs.map_or(Some(0), |jobs| jobs.try_into().ok().filter(is_allowed));
    let threads = threads.ok_or_else(|| error(format!("`jobs` must be from 1 to {MAX_JOBS}")))?;
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    let pool = pool.build().map_err(error)?;
    let ((sender, outcome), (send_errand, errands)) = (mpsc::channel(), mpsc::channel());
    let (interrupt, caller) = (Interrupt::default(), Caller(send_errand));
    let stop = interrupt.clone();
    pool.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(stop, caller))))));
    py.detach(move || {
        let outcome = run_all(errands).and_then(|()| receive(&outcome)).inspect_err(|_| {
            interrupt.raise();
            receive(&outcome).ok();
        });
        let outcome = outcome?.expect("even a panic is sent");
        outcome.unwrap_or_else(|panic| resume_unwind(panic)).map_err(error)
    })
}

fn run_all(errands: Receiver<Errand>) -> PyResult<()> {
    while let Some(errand) = receive(&errands)? {
        Python::attach(errand)?;
    }
    Ok(())
}

/// `None` once the sender is gone.
fn receive<T>(channel: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match channel.recv_timeout(PERIOD) {
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            received => return Ok(received.ok()),
        }
    }
}

/// Runs `work` on this thread, which saves waking another. It must look at its interrupt often.
pub fn quick<T: Send>(
    py: Python,
    work: impl FnOnce(Interrupt) -> anyhow::Result<T> + Send,
) -> PyResult<T> {
    let (caller, due) = (thread::current().id(), Mutex::new(Instant::now() + PERIOD));
    let raised = Arc::new(OnceLock::<PyErr>::new());
    let signal = raised.clone();
    let is_due = move || {
        let (now, mut due) = (Instant::now(), due.lock().expect("nothing here panics"));
        let is_due = now >= *due;
        *due = if is_due { now + PERIOD } else { *due };
        is_due
    };
    let interrupt = Interrupt::asking(move || {
        thread::current().id() == caller
            && is_due()
            && Python::attach(|py| py.check_signals()).map_err(|it| signal.set(it)).is_err()
    });
    let result = py.detach(|| work(interrupt));
    raised.get().map_or_else(|| result.map_err(error), |signal| Err(signal.clone_ref(py)))
}
