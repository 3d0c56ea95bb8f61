//! CPU time.

use std::time::Duration;

/// User and system time. Children count once they have ended.
pub fn cpu_time(whose: libc::c_int) -> Duration {
    // SAFETY: `rusage` is plain numbers, and `getrusage` only writes to it.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(whose, &mut usage);
        usage
    };
    let micros = [usage.ru_utime, usage.ru_stime]
        .map(|time| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64);
    Duration::from_micros(micros.iter().sum())
}
