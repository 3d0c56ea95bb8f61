//! The `--out` option of the long commands.

use std::path::{Path, PathBuf};

use serde::Serialize;
use stratagem::note;
use stratagem::runs::{RunFolder, RunView};

#[derive(Debug, clap::Args)]
pub struct OutOption {
    /// The run folder; a run already there is continued [default: a new folder under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl OutOption {
    pub fn given(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Opens the folder and says on stderr where it is. Check the user's input first, so that a
    /// typing error leaves no folder behind.
    pub fn open(&self, command: &str, settings: &impl Serialize) -> anyhow::Result<RunFolder> {
        Ok(RunFolder::start(self.given(), command, settings, |_, saved| saved)?)
    }

    /// Prints on stderr the command that continues an interrupted run.
    pub fn print_resume_hint(&self, folder: &RunView) {
        print_resume_hint(self.out.is_none().then(|| folder.path()));
    }
}

/// Prints on stderr the command line of this process, with `--out` added if it needs one.
pub fn print_resume_hint(missing_out: Option<&Path>) {
    let mut words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    if let Some(path) = missing_out {
        words.extend(["--out".to_owned(), path.display().to_string()]);
    }
    note!("Resume with: {}", shell_line(&words));
}

/// `words` as they would be typed in a shell.
pub fn shell_line(words: &[String]) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.join(words.iter().map(String::as_str)).expect("only a NUL can be refused")
}
