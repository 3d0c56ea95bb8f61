//! Child processes that never outlive this one.

use std::io;
use std::ops::{Deref, DerefMut};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// Leads a process group, and kills it when its input closes, which the system does however we die.
/// The child is born into the group, so there is no moment at which it is unwatched. Linux's
/// parent-death signal would reach a wrapper script but not the program behind it, and would come
/// when the spawning thread ends.
const WATCHER: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

/// A child that is killed, with all that it started, when this is dropped or we die, even by
/// `kill -9`. It is outside our process group, so Ctrl-C reaches only us.
#[derive(Debug)]
pub struct Tethered {
    child: Child,
    watcher: Child,
}

impl Tethered {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut watcher = Command::new("/bin/sh")
            .args(["-c", WATCHER])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let group = Pid::from_child(&watcher).as_raw_nonzero().get();
        let child = command.process_group(group).spawn().inspect_err(|_| drop(watcher.wait()))?;
        Ok(Self { child, watcher })
    }

    /// Sends SIGTERM, unless the child has ended.
    pub fn ask_to_stop(&mut self) -> io::Result<()> {
        if self.child.try_wait()?.is_none() {
            kill_process(Pid::from_child(&self.child), Signal::TERM)?;
        }
        Ok(())
    }
}

impl Deref for Tethered {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.child
    }
}

impl DerefMut for Tethered {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.child
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        // Each of these fails only if its process is gone already.
        kill_process_group(Pid::from_child(&self.watcher), Signal::KILL).ok();
        for process in [&mut self.watcher, &mut self.child] {
            process.kill().ok();
            process.wait().ok();
        }
    }
}
