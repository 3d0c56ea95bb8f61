//! Parallel work whose results keep their order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};

/// How long results gather. Waking a thread and writing for each would cost a third of a small game.
const DELIVERY_PERIOD: Duration = Duration::from_millis(20);

/// The most items that are read ahead of the work, and the pause when there are that many.
const READ_AHEAD: usize = 4096;
const PAUSE: Duration = Duration::from_millis(1);

/// Does `work` on all cores, and gives `deliver` the results in the order of `items`, several at
/// a time, and at once when no item is waiting. So `items` may wait for an earlier result. It stops
/// at the first error.
pub fn in_order<T: Send, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut deliver: impl FnMut(Vec<R>) -> Result<(), E>,
) -> Result<(), E> {
    let (unfinished, has_stopped) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    thread::scope(|scope| {
        let (enqueue, queue) = mpsc::channel();
        let (sender, results) = mpsc::channel();
        let (ring, bell) = mpsc::channel();
        scope.spawn(move || {
            items.enumerate().try_for_each(|item| {
                let mut ahead = unfinished.fetch_add(1, Ordering::Relaxed);
                while ahead > READ_AHEAD && !has_stopped.load(Ordering::Relaxed) {
                    thread::sleep(PAUSE);
                    ahead = unfinished.load(Ordering::Relaxed);
                }
                enqueue.send(item).ok()
            })
        });
        let work = &work;
        // Sending fails, and so the work ends, once this thread has stopped listening.
        let send = move |(index, item)| {
            sender.send((index, work(item))).ok()?;
            let is_idle = unfinished.fetch_sub(1, Ordering::AcqRel) == 1;
            if is_idle { ring.send(()).ok() } else { Some(()) }
        };
        scope.spawn(move || queue.into_iter().par_bridge().try_for_each(send));
        let (mut next, mut early) = (0, BTreeMap::new());
        loop {
            let is_last = bell.recv_timeout(DELIVERY_PERIOD) == Err(RecvTimeoutError::Disconnected);
            early.extend(results.try_iter());
            let ready: Vec<_> = (next..).map_while(|at| early.remove(&at)).collect();
            next += ready.len();
            let delivered = deliver(ready);
            if is_last || delivered.is_err() {
                has_stopped.store(true, Ordering::Relaxed);
                return delivered;
            }
        }
    })
}
