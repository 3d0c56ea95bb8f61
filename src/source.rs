//! Users' text files, and errors that point into them.
//!
//! ```
//! use stratagem::source::{Source, closest};
//!
//! let source = Source::new("rush.txt", "atack(Worker,closest)");
//! let meant = closest("atack", ["attack", "harvest"]).unwrap();
//! let error = source.error(0..5, "unknown command", format!("did you mean `{meant}`?"));
//! assert!(error.to_string().contains("rush.txt:1:1"));
//! ```

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The largest file that is read whole.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A named text with `\n` line ends and no byte order mark.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Wraps `text`; errors will call it `name`.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    /// Reads a file of at most [`MAX_FILE_BYTES`]; `-` is stdin.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(path)?;
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self::new(path.display().to_string(), &text))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes that `part`, a slice of [`text`](Self::text), covers.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// An error at the bytes `span`: what is wrong, and what to do about it.
    pub fn error(
        &self,
        span: Range<usize>,
        problem: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Diagnostic {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end.max(start));
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        Diagnostic(Box::new(Located {
            file: self.name.clone(),
            line: self.text[..start].matches('\n').count() + 1,
            line_text: self.text[line_start..line_end].to_owned(),
            columns: start - line_start..end.min(line_end) - line_start,
            problem: problem.into(),
            remedy: remedy.into(),
        }))
    }
}

/// Opens a user's file, which no [output](crate::output) may replace from now on.
pub fn open(path: &Path) -> Result<File, FileError> {
    crate::output::protect(path);
    File::open(path).map_err(FileError::reading(path))
}

/// Like [`open`], but `-` is stdin.
pub fn open_or_stdin(path: &Path) -> Result<Box<dyn Read + Send>, FileError> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(open(path)?) })
}

/// Reads a file of at most [`MAX_FILE_BYTES`]; `-` is stdin.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let mut file = open_or_stdin(path)?.take(MAX_FILE_BYTES + 1);
    file.read_to_end(&mut bytes).map_err(FileError::reading(path))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let limit = format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(FileError::reading(path)(io::Error::new(io::ErrorKind::FileTooLarge, limit)));
    }
    Ok(bytes)
}

/// The known name that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name))
        .filter(|(similarity, _)| *similarity > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// A file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    pub path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    /// For `map_err` on a read of `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        |cause| Self { action: "read", path: path.to_owned(), cause }
    }

    /// For `map_err` on a write of `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        |cause| Self { action: "write", path: path.to_owned(), cause }
    }
}

/// A fault in a user's text. It prints the file, the place, the line and the remedy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Located>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Located {
    file: String,
    line: usize,
    line_text: String,
    columns: Range<usize>,
    problem: String,
    remedy: String,
}

impl Diagnostic {
    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// For a fault in a source that is one line of a longer text.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = line;
        self
    }

    /// The text that the error points at.
    pub fn token(&self) -> &str {
        &self.0.line_text[self.0.columns.clone()]
    }

    pub fn problem(&self) -> &str {
        &self.0.problem
    }

    pub fn remedy(&self) -> &str {
        &self.0.remedy
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = &self.0;
        let snippet = Snippet::source(&fault.line_text)
            .path(&fault.file)
            .line_start(fault.line)
            .annotation(AnnotationKind::Primary.span(fault.columns.clone()));
        let report = Level::ERROR
            .no_name()
            .primary_title(&fault.problem)
            .element(snippet)
            .element(Level::HELP.message(&fault.remedy));
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

impl std::error::Error for Diagnostic {}
