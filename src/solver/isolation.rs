//! Grounding in a child process.
//!
//! Nothing stops clingo while it grounds, and a short file can take it hours, or all the memory.
//! So a program with a user's rules is grounded in a fork of this process, which can be killed.

use std::io::{self, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::parent_id;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{mem, ptr, thread};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::ground::{Failure, Ground};
use super::symbol_table::{self, Exclusive};
use super::{MAX_GROUNDING_BYTES, MAX_GROUNDING_TIME, Program, SolverError};

/// How often the parent looks at the budget, and the child at its memory and its parent.
const PERIOD: Duration = Duration::from_millis(10);
/// clingo recurses on terms.
const STACK_BYTES: usize = 64 << 20;
/// The exit status of a child that has used too much memory.
const OVERGROWN: i32 = 3;

pub fn ground(program: &Program) -> Result<Ground, SolverError> {
    let failed = |cause: io::Error| SolverError::Clingo { message: cause.to_string() };
    // The child has only the thread that forked, and so that thread's stack.
    let forked = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn_scoped(scope, || fork(program))?.join().expect("forking does not panic")
    });
    let (child, socket) = forked.map_err(failed)?;
    let reply = receive(&socket, program);
    if reply.is_err() {
        kill_process(child, Signal::KILL).ok();
    }
    let status = retry_on_intr(|| waitpid(Some(child), WaitOptions::empty())).ok().flatten();
    match serde_json::from_slice::<Result<Ground, Failure>>(&reply?) {
        Ok(grounded) => grounded.map_err(|failure| program.explain(failure)),
        Err(_) if status.is_some_and(|(_, status)| status.exit_status() == Some(OVERGROWN)) => {
            Err(program.explain(Failure::TooLarge))
        }
        Err(_) => Err(SolverError::Crashed { sources: program.suspects() }),
    }
}

fn receive(mut socket: &UnixStream, program: &Program) -> Result<Vec<u8>, SolverError> {
    let (started, mut reply) = (Instant::now(), Vec::new());
    loop {
        match socket.read_to_end(&mut reply) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => return Ok(reply),
        }
        program.check_budget()?;
        if started.elapsed() > MAX_GROUNDING_TIME {
            return Err(program.explain(Failure::TooLarge));
        }
    }
}

fn fork(program: &Program) -> io::Result<(Pid, UnixStream)> {
    // While this is held, no other thread is in the middle of changing what the child will use,
    // and no other child inherits this one's end of the socket.
    let lock = symbol_table::exclusive();
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(PERIOD))?;
    PARENT.store(std::process::id(), Ordering::Relaxed);
    // SAFETY: the child takes no lock of ours or of Rust's library, and the C library's `fork`
    // leaves `malloc` usable. It ends with `_exit`, so nothing of the parent's is dropped or run.
    unsafe {
        // The parent's handlers must not run in the child. This thread ends after the fork.
        let mut others = mem::zeroed();
        libc::sigfillset(&raw mut others);
        libc::sigdelset(&raw mut others, libc::SIGALRM);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const others, ptr::null_mut());
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                let sent = catch_unwind(AssertUnwindSafe(|| serve(program, &theirs, &lock)));
                libc::_exit(i32::from(!matches!(sent, Ok(Ok(())))))
            }
            child => Ok((Pid::from_raw_unchecked(child), ours)),
        }
    }
}

fn serve(program: &Program, socket: &UnixStream, lock: &Exclusive) -> io::Result<()> {
    watch_self();
    let mut socket = BufWriter::with_capacity(1 << 16, socket);
    serde_json::to_writer(&mut socket, &Ground::new(program.numbered_parts(), lock))?;
    socket.flush()
}

static PARENT: AtomicU32 = AtomicU32::new(0);
static MOST_BYTES: AtomicU64 = AtomicU64::new(0);

/// Ends this process once it has grown too much, or its parent is gone.
fn watch_self() {
    extern "C" fn inspect(_signal: i32) {
        if peak_bytes() > MOST_BYTES.load(Ordering::Relaxed)
            || parent_id() != PARENT.load(Ordering::Relaxed)
        {
            signal_hook::low_level::exit(OVERGROWN);
        }
    }
    MOST_BYTES.store(peak_bytes() + MAX_GROUNDING_BYTES, Ordering::Relaxed);
    let period = libc::timeval { tv_sec: 0, tv_usec: PERIOD.as_micros() as _ };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: the handler only reads atomics and makes system calls.
    unsafe {
        libc::signal(libc::SIGALRM, inspect as extern "C" fn(i32) as libc::sighandler_t);
        libc::setitimer(libc::ITIMER_REAL, &raw const timer, ptr::null_mut());
    }
}

fn peak_bytes() -> u64 {
    // SAFETY: all zeros is a valid `rusage`, which the call fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage
    };
    usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 }
}
