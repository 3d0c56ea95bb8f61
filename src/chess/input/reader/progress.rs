//! News of a long read: a bar on a terminal, and else a line now and then.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressStyle};

use crate::budget::StopReason;
use crate::chess::input::{PartRead, Skipped, Watch};
use crate::note;
use crate::source::FileError;

/// Further skipped records are only counted.
const MAX_WARNINGS: u64 = 20;

/// A shorter read shows nothing.
const FIRST_NEWS: Duration = Duration::from_millis(500);
const BETWEEN_BARS: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(super) struct Progress<'a> {
    watch: &'a Watch,
    /// Of all the files, unless one is a pipe.
    size: Option<u64>,
    bar: ProgressBar,
    next_news: Option<Instant>,
    pub records: u64,
    skipped: u64,
}

impl<'a> Progress<'a> {
    /// Fails if a file is missing, which reading might find out only an hour later.
    pub fn new(files: &[&PathBuf], watch: &'a Watch, is_shown: bool) -> Result<Self, FileError> {
        let size_of = |path: &&PathBuf| match path.to_str() {
            Some("-") => Ok(None),
            _ => path
                .metadata()
                .map(|it| it.is_file().then_some(it.len()))
                .map_err(FileError::reading(path)),
        };
        let sizes: Vec<_> = files.iter().map(size_of).collect::<Result<_, _>>()?;
        let size: Option<u64> = sizes.into_iter().sum();
        let (bar, template) = match size {
            Some(size) => (ProgressBar::new(size), "Reading {wide_bar} {msg}, {eta} left"),
            None => (ProgressBar::no_length(), "Reading {msg}"),
        };
        let bar =
            bar.with_style(ProgressStyle::with_template(template).expect("it is well formed"));
        Ok(Self {
            watch,
            size,
            bar,
            next_news: is_shown.then(|| Instant::now() + FIRST_NEWS),
            records: 0,
            skipped: 0,
        })
    }

    pub fn count(&mut self, skipped: Option<&Skipped>) {
        self.records += 1;
        if let Some(skipped) = skipped {
            self.skipped += 1;
            if self.skipped <= MAX_WARNINGS {
                self.bar.suspend(|| note!("skipped {skipped}"));
            }
        }
        if self.next_news.is_some_and(|due| Instant::now() >= due) {
            self.show();
        }
    }

    /// What was read, if `stop_reason` ended it early.
    pub fn finish(self, stop_reason: Option<StopReason>) -> Option<PartRead> {
        self.bar.finish_and_clear();
        if self.skipped > MAX_WARNINGS {
            note!("skipped {} more", self.skipped - MAX_WARNINGS);
        }
        for member in self.watch.take_passed_over() {
            note!("passed over {member}, which is not named like an input");
        }
        let (records, bytes, of_bytes) = (self.records, self.bytes(), self.size);
        stop_reason.map(|stop_reason| PartRead { records, bytes, of_bytes, stop_reason })
    }

    fn show(&mut self) {
        let size = self.size.map_or(String::new(), |size| format!(" of {}", DecimalBytes(size)));
        let news =
            format!("{}{size}, {} records", DecimalBytes(self.bytes()), HumanCount(self.records));
        if self.bar.is_hidden() {
            note!("Reading: {news}");
            self.next_news = Some(Instant::now() + BETWEEN_LINES);
        } else {
            self.bar.set_position(self.bytes());
            self.bar.set_message(news);
            self.next_news = Some(Instant::now() + BETWEEN_BARS);
        }
    }

    /// Parts of a zip file are read twice.
    fn bytes(&self) -> u64 {
        self.watch.bytes().min(self.size.unwrap_or(u64::MAX))
    }
}
