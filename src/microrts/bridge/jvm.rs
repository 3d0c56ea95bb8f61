//! One child JVM, and the socket to it.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::BridgeError;
use super::cache::log_tail;
use super::runtime::Runtime;
use crate::child::Tethered;

/// During a game the JVM speaks four times a second, so one that is silent this long is frozen.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct Jvm {
    _child: Tethered,
    socket: BufReader<UnixStream>,
    outgoing: Vec<u8>,
    log: File,
}

impl Jvm {
    pub fn start(runtime: &Runtime) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(PATIENCE))?;
        ours.set_write_timeout(Some(PATIENCE))?;
        let log = tempfile::tempfile()?;
        let mut command = runtime.command();
        command.stdin(OwnedFd::from(theirs)).stdout(log.try_clone()?).stderr(log.try_clone()?);
        let child = Tethered::spawn(&mut command)?;
        let socket = BufReader::with_capacity(1 << 16, ours);
        Ok(Self { _child: child, socket, outgoing: Vec::new(), log })
    }

    pub fn put(&mut self, words: impl IntoIterator<Item = i32>) {
        self.outgoing.extend(words.into_iter().flat_map(i32::to_be_bytes));
    }

    pub fn put_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.put([bytes.as_ref().len() as i32]);
        self.outgoing.extend(bytes.as_ref());
    }

    pub fn send(&mut self) -> io::Result<()> {
        let sent = self.socket.get_mut().write_all(&self.outgoing);
        self.outgoing.clear();
        sent
    }

    pub fn words<const N: usize>(&mut self) -> io::Result<[i32; N]> {
        let mut words = [[0; 4]; N];
        self.socket.read_exact(words.as_flattened_mut())?;
        Ok(words.map(i32::from_be_bytes))
    }

    pub fn text(&mut self) -> io::Result<String> {
        let [length] = self.words()?;
        let mut bytes = Vec::new();
        self.socket.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The error for a conversation that broke off with `cause`.
    pub fn stopped(&mut self, cause: io::Error) -> BridgeError {
        let mut printed = Vec::new();
        // The log only adds to the message, so it does no harm if it cannot be read.
        self.log.rewind().and_then(|()| self.log.read_to_end(&mut printed)).ok();
        let cause = match cause.kind() {
            io::ErrorKind::WouldBlock => io::Error::new(io::ErrorKind::TimedOut, "it froze"),
            io::ErrorKind::InvalidData => cause,
            kind => io::Error::new(kind, "its process ended"),
        };
        BridgeError::Stopped { cause, log: log_tail(&printed) }
    }
}
