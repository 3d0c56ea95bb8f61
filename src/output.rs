//! What the program writes: users' output files, and notes on stderr.
//!
//! ```
//! use stratagem::{output, source::Source};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let path = scratch.path().join("rush.txt");
//! output::write(&path, "attack(Worker,closest)")?;
//! Source::read(&path)?;
//! assert!(output::write(&path, "a translation").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::source::FileError;

/// How the name of a file starts until it is whole.
pub(crate) const PARTIAL_PREFIX: &str = ".partial-";

/// Like `eprintln!`, which would panic, and lose the run, once the terminal or pipe has closed.
#[macro_export]
macro_rules! note {
    () => { $crate::note!("") };
    ($($text:tt)*) => { $crate::output::to_stderr(&(format!($($text)*) + "\n")) };
}

/// Prints `text` as it is, such as a prompt, unless nobody reads stderr any more.
pub fn to_stderr(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

/// Writes a whole [`OutputFile`].
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes.as_ref()).map_err(FileError::writing(path))?;
    file.finish()
}

/// Like [`write`], for a file that the program reads back and brings up to date.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let mut file = OutputFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(FileError::writing(path))
}

/// Refuses `path` if it is, by any name or link, a file that was given to [`protect`] or
/// redirected to stdin. Writing checks this too; call it first to fail before long work.
pub fn check(path: &Path) -> Result<(), FileError> {
    let Some(output) = fs::metadata(path).ok().filter(Metadata::is_file) else { return Ok(()) };
    let is_output = |input: io::Result<Metadata>| is_same_file(input, &output);
    let input = match inputs().iter().find(|input| is_output(fs::metadata(input))) {
        Some(input) => format!("the input {}", input.display()),
        None if is_output(duplicate(io::stdin()).and_then(|file| file.metadata())) => {
            "the input on stdin".to_owned()
        }
        None => return Ok(()),
    };
    let problem = format!("it is {input}, which would be lost; name another file for the output");
    Err(FileError::writing(path)(io::Error::new(io::ErrorKind::InvalidInput, problem)))
}

/// Keeps output off `input` for the rest of the process. [`source::open`](crate::source::open)
/// calls it; a file that another program reads for us, such as a jar, needs a call of its own.
pub fn protect(input: &Path) {
    inputs().insert(input.to_owned());
}

fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that the user asked for. It is never an input. A regular file, even behind a symbolic
/// link, is replaced in one step by [`finish`](Self::finish), so that after a failure it holds its
/// old bytes. A FIFO or a device is written through.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// The file being written, and the one that it is to replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Also creates the folders above `path`.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        check(path)?;
        Self::open(path).map_err(FileError::writing(path))
    }

    pub fn finish(self) -> Result<(), FileError> {
        let path = self.path.clone();
        // Inputs may have been opened since.
        check(&path)?;
        self.commit().map_err(FileError::writing(&path))
    }

    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let new = |file, draft| Self { path: path.to_owned(), file: BufWriter::new(file), draft };
        let stdout = duplicate(io::stdout())?;
        // As in `-o /dev/stdout >> log`.
        if fs::metadata(path).is_ok_and(|found| is_same_file(stdout.metadata(), &found)) {
            return Ok(new(stdout, None));
        }
        let permissions = match File::options().write(true).open(path) {
            Ok(file) if file.metadata()?.is_file() => Some(file.metadata()?.permissions()),
            Ok(device) => return Ok(new(device, None)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path);
        let folder = target.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let (file, draft) = tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?
            .into_parts();
        if let Some(permissions) = permissions {
            // Not every file system keeps permissions.
            file.set_permissions(permissions).ok();
        }
        Ok(new(file, Some((draft, target))))
    }

    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.file.flush()?;
        if let Some((draft, target)) = self.draft {
            self.file.get_ref().sync_data()?;
            draft.persist(target)?;
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Where `path` leads, whether or not a file is there yet. Opening it has ruled out a loop.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

fn is_same_file(one: io::Result<Metadata>, other: &Metadata) -> bool {
    one.is_ok_and(|one| (one.dev(), one.ino()) == (other.dev(), other.ino()))
}

fn duplicate(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}
