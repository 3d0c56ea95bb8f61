//! Ctrl-C, SIGTERM and a closed terminal.

use std::time::{Duration, Instant};
use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use stratagem::budget::Interrupt;

/// Programs such as `timeout` send one request twice: to the process, and to its group.
const ECHO: Duration = Duration::from_millis(50);

/// Raised by the first of these signals. A later Ctrl-C exits at once; the others do not, since a
/// closing terminal and a job scheduler both repeat theirs.
pub fn interrupt_on_signals() -> io::Result<Interrupt> {
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    thread::spawn(move || {
        let mut first = None;
        for signal in &mut signals {
            raised.raise();
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO && signal == SIGINT {
                // Not `exit`, which would run clingo's destructors under threads that use it.
                signal_hook::low_level::exit(1);
            }
        }
    });
    Ok(interrupt)
}

/// Whether our parent, such as `nohup`, has set `signal` to be ignored.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
