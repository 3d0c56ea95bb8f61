//! The texts inside a file, however it is packed.
//!
//! A thread of its own does the unpacking. That overlaps it with parsing, and lets a reader keep
//! its deadline even when a pipe falls silent.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::budget::{Budget, StopReason};
use crate::source::{self, FileError};

const CHUNK_BYTES: usize = 64 << 10;
/// Enough lines to tell EPD from PGN, however few bytes a read gives.
const FIRST_CHUNK_BYTES: u64 = 2 << 10;
const CHUNKS_AHEAD: usize = 8;

/// Enough of a file's start to tell its format: one tar header.
const HEAD_BYTES: u64 = 512;

/// An archive can be made to hold itself.
const MAX_LAYERS: usize = 4;

/// The window of `zstd --long=31`, the largest there is.
const ZSTD_WINDOW_LOG: u32 = 31;

/// Reading always gets this long, so that a small file is never cut short.
const GRACE: Duration = Duration::from_millis(200);
const BUDGET_CHECK: Duration = Duration::from_millis(50);

/// Ends reading when a budget expires, and notes how far it got. Clones share their notes.
#[derive(Debug, Clone)]
pub struct Watch(Rc<Notes>);

#[derive(Debug)]
struct Notes {
    budget: Budget,
    started: Instant,
    bytes: Cell<u64>,
    stopped: Cell<Option<StopReason>>,
    passed_over: RefCell<Vec<String>>,
}

impl Watch {
    pub fn new(budget: Budget) -> Self {
        let (bytes, stopped, passed_over) = Default::default();
        Self(Rc::new(Notes { budget, started: Instant::now(), bytes, stopped, passed_over }))
    }

    /// How many bytes of the files, as they are stored, have been read.
    pub fn bytes(&self) -> u64 {
        self.0.bytes.get()
    }

    /// Why reading was ended, if it was.
    pub fn stopped(&self) -> Option<StopReason> {
        self.0.stopped.get()
    }

    /// Ends reading if `budget` has expired, and says whether it has ended.
    pub fn stop_by(&self, budget: &Budget) -> bool {
        let reason = || budget.expired().filter(|_| self.0.started.elapsed() > GRACE);
        self.0.stopped.set(self.stopped().or_else(reason));
        self.stopped().is_some()
    }

    /// The members of archives that were not read, for their names, since the last call.
    pub fn take_passed_over(&self) -> Vec<String> {
        self.0.passed_over.take()
    }

    pub(super) fn must_stop(&self) -> bool {
        self.stop_by(&self.0.budget)
    }

    /// `None` once the sender is done.
    fn receive<T>(&self, receiver: &Receiver<T>) -> io::Result<Option<T>> {
        while !self.must_stop() {
            match receiver.recv_timeout(BUDGET_CHECK) {
                Ok(item) => return Ok(Some(item)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(io::Error::other("reading was stopped"))
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self::new(Budget::unlimited())
    }
}

/// Whether `name` has one of `extensions`, last or before that of its compression.
pub(super) fn is_named(name: &str, extensions: &[&str]) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    let mut own = file.split_once('.').into_iter().flat_map(|(_, rest)| rest.rsplit('.')).take(2);
    own.any(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

enum Entry {
    Text(String, Receiver<io::Result<Chunk>>),
    PassedOver(String),
    Failed(FileError),
}

struct Chunk {
    text: Vec<u8>,
    /// The stored bytes that were read since the chunk before.
    stored_bytes: u64,
}

/// The texts of one file: one, or as many as a zip or tar archive has.
pub(super) struct Archive {
    path: PathBuf,
    entries: Receiver<Entry>,
    watch: Watch,
}

impl Archive {
    /// `-` is stdin. Of several members, those with one of `extensions` are read.
    pub fn open(path: &Path, extensions: &'static [&'static str], watch: &Watch) -> Self {
        let (sender, entries) = mpsc::sync_channel(0);
        let unpacker = Unpacker { entries: sender, extensions, stored_bytes: Arc::default() };
        let own_path = path.to_owned();
        thread::spawn(move || {
            if let Err(error) = unpacker.unpack_file(&own_path) {
                unpacker.entries.send(Entry::Failed(error)).ok();
            }
        });
        Self { path: path.to_owned(), entries, watch: watch.clone() }
    }

    pub fn next_text(&mut self) -> Result<Option<Text>, FileError> {
        loop {
            match self.watch.receive(&self.entries).map_err(FileError::reading(&self.path))? {
                Some(Entry::Text(name, chunks)) => {
                    let (chunk, watch) = (Cursor::default(), self.watch.clone());
                    return Ok(Some(Text { name, chunks, chunk, watch }));
                }
                Some(Entry::PassedOver(name)) => self.watch.0.passed_over.borrow_mut().push(name),
                Some(Entry::Failed(error)) => return Err(error),
                None => return Ok(None),
            }
        }
    }
}

/// One unpacked text.
pub(super) struct Text {
    /// The file's path, and after it that of the member.
    pub name: String,
    chunks: Receiver<io::Result<Chunk>>,
    chunk: Cursor<Vec<u8>>,
    watch: Watch,
}

impl BufRead for Text {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.chunk.fill_buf()?.is_empty()
            && let Some(chunk) = self.watch.receive(&self.chunks)?
        {
            let Chunk { text, stored_bytes } = chunk?;
            self.watch.0.bytes.update(|bytes| bytes + stored_bytes);
            self.chunk = Cursor::new(text);
        }
        self.chunk.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.chunk.consume(amount);
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.chunk.read(buffer)
    }
}

/// The unpacking thread. It ends at its next send once nobody listens.
struct Unpacker {
    entries: SyncSender<Entry>,
    extensions: &'static [&'static str],
    stored_bytes: Arc<AtomicU64>,
}

impl Unpacker {
    fn unpack_file(&self, path: &Path) -> Result<(), FileError> {
        let name = path.display().to_string();
        let is_zip = |file: &File| {
            let mut start = [0; 4];
            file.read_exact_at(&mut start, 0).is_ok() && start == *b"PK\x03\x04"
        };
        let file = (name != "-" && path.is_file()).then(|| source::open(path)).transpose()?;
        let unpacked = match file.filter(is_zip) {
            Some(file) => self.unpack_zip(&name, self.counting(file), 0),
            None => self.unpack(&name, &mut self.counting(source::open_or_stdin(path)?), 0),
        };
        unpacked.map_err(explained).map_err(FileError::reading(path))
    }

    fn counting<R>(&self, input: R) -> Counting<R> {
        Counting { input, bytes: self.stored_bytes.clone() }
    }

    fn unpack(&self, name: &str, input: &mut dyn Read, layers: usize) -> io::Result<()> {
        if layers > MAX_LAYERS {
            return Err(io::Error::other(format!(
                "it is packed more than {MAX_LAYERS} times over"
            )));
        }
        let mut head = Vec::new();
        input.take(HEAD_BYTES).read_to_end(&mut head)?;
        let mut input = head.as_slice().chain(input);
        let mut inner: Box<dyn Read> = match head[..] {
            [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(input)),
            [b'B', b'Z', b'h', ..] => Box::new(bzip2::read::MultiBzDecoder::new(input)),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => {
                Box::new(liblzma::read::XzDecoder::new_multi_decoder(input))
            }
            // `pzstd` starts with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                let mut decoder = zstd::Decoder::new(input)?;
                decoder.window_log_max(ZSTD_WINDOW_LOG)?;
                Box::new(decoder)
            }
            [b'P', b'K', 3, 4, ..] => {
                // Its directory is at its end.
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut input, &mut copy)?;
                return self.unpack_zip(name, copy, layers);
            }
            _ if head.get(257..262) == Some(b"ustar") => {
                return self.unpack_tar(name, &mut input, layers);
            }
            _ if is_binary(&head) && Encoding::for_bom(&head).is_none() => {
                return Err(io::Error::other(
                    "it is not text, nor packed with gzip, bzip2, xz, zstd, zip or tar; unpack it, \
                     or export it as text",
                ));
            }
            _ => return self.send_text(name, &mut input),
        };
        self.unpack(name, &mut inner, layers + 1)
    }

    fn unpack_zip(&self, name: &str, input: impl Read + Seek, layers: usize) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(input)?;
        for index in 0..archive.len() {
            let member =
                String::from_utf8_lossy(archive.by_index_raw(index)?.name_raw()).into_owned();
            if !member.ends_with('/') && (archive.len() == 1 || self.wants(name, &member)?) {
                self.unpack(
                    &format!("{name}/{member}"),
                    &mut archive.by_index(index)?,
                    layers + 1,
                )?;
            }
        }
        Ok(())
    }

    fn unpack_tar(&self, name: &str, input: &mut dyn Read, layers: usize) -> io::Result<()> {
        for entry in tar::Archive::new(input).entries()? {
            let mut entry = entry?;
            let member = entry.path()?.display().to_string();
            if entry.header().entry_type().is_file() && self.wants(name, &member)? {
                self.unpack(&format!("{name}/{member}"), &mut entry, layers + 1)?;
            }
        }
        Ok(())
    }

    fn wants(&self, archive: &str, member: &str) -> io::Result<bool> {
        // macOS adds a `._` file of metadata for each member.
        let is_metadata = member.rsplit('/').next().is_some_and(|file| file.starts_with("._"));
        let wanted = !is_metadata && is_named(member, self.extensions);
        if !wanted && !is_metadata {
            self.send(Entry::PassedOver(format!("{archive}/{member}")))?;
        }
        Ok(wanted)
    }

    fn send_text(&self, name: &str, input: &mut dyn Read) -> io::Result<()> {
        let mut input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let mut start = Vec::new();
        input.by_ref().take(FIRST_CHUNK_BYTES).read_to_end(&mut start)?;
        let mut input = start.as_slice().chain(input);
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        self.send(Entry::Text(name.to_owned(), chunks))?;
        let mut buffer = vec![0; CHUNK_BYTES];
        loop {
            let chunk = match input.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map_err(explained).map(|length| Chunk {
                    text: buffer[..length].to_vec(),
                    stored_bytes: self.stored_bytes.swap(0, Ordering::Relaxed),
                }),
            };
            let failed = chunk.is_err();
            if sender.send(chunk).is_err() || failed {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
        }
    }

    fn send(&self, entry: Entry) -> io::Result<()> {
        self.entries.send(entry).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

/// Text may have a stray NUL.
fn is_binary(head: &[u8]) -> bool {
    memchr::memchr_iter(0, head).count() > 2
}

fn explained(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            io::Error::other(format!("it is cut short ({error}); finish or repeat the download"))
        }
        _ => error,
    }
}

struct Counting<R> {
    input: R,
    bytes: Arc<AtomicU64>,
}

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.bytes.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

impl<R: Seek> Seek for Counting<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}
