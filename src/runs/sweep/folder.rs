//! A sweep's folder, opened to run trials in.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::design::{OPTIMISER, items};
use super::job::{Job, Program};
use super::{COMMAND, Checker, Design, Progress, Settings, SweepError, Trial, setting_text};
use crate::runs::folder::check_same_run;
use crate::runs::view::Manifest;
use crate::runs::{RunError, RunFolder, RunView, fingerprint};
use crate::source::{FileError, Source};

const PLAN: &str = "plan.json";

/// An input file is known by its length and this much of its start.
const FINGERPRINTED_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub design: Design,
    /// A fingerprint of each file that a setting has named.
    inputs: BTreeMap<String, String>,
}

impl Plan {
    pub fn load(folder: &RunView) -> Result<Self, SweepError> {
        let plan = if folder.command() == COMMAND { folder.load(PLAN)? } else { None };
        plan.ok_or_else(|| SweepError::NotASweep(folder.path().to_owned()))
    }
}

impl Design {
    /// Reads a sweep file, and gives the folder that it runs in by default.
    pub fn read(file: &Path, check: &Checker) -> Result<(Self, PathBuf), SweepError> {
        let source = Source::read(file)?;
        let file = std::path::absolute(file).map_err(FileError::reading(file))?;
        let design = Self::parse(&source, file.parent().unwrap_or(Path::new("/")), check)?;
        let name = format!("sweep-{}", file.file_stem().unwrap_or_default().display());
        Ok((design, Path::new(RunFolder::DEFAULT_PARENT).join(name)))
    }

    /// Whether [`Sweep::open`] would accept what is at `path`. It changes nothing.
    pub fn check_folder(&self, path: &Path) -> Result<(), SweepError> {
        let folder = match RunView::open(path) {
            Err(RunError::NotARun(_)) => return Ok(()),
            opened => opened?,
        };
        check_same_run(path, &folder.manifest, &Manifest::new(COMMAND, self.identity()))?;
        self.check_inputs(&folder).map(drop)
    }

    fn identity(&self) -> Value {
        let as_typed = |(name, value): (&String, _)| (name.clone(), setting_text(value).into());
        json!({"command": self.command, "fixed": Settings::from_iter(self.fixed.iter().map(as_typed))})
    }

    /// The fingerprints saved in `folder`, with those of the files that are new to it.
    fn check_inputs(&self, folder: &RunView) -> Result<BTreeMap<String, String>, SweepError> {
        let mut inputs = folder.load(PLAN)?.map_or_else(BTreeMap::new, |plan: Plan| plan.inputs);
        for file in input_files(self) {
            let path = self.directory.join(&file);
            let now = fingerprint_file(&path).map_err(FileError::reading(&path))?;
            if *inputs.entry(file.clone()).or_insert_with(|| now.clone()) != now {
                let folder = folder.path().to_owned();
                return Err(SweepError::InputChanged { file, folder });
            }
        }
        Ok(inputs)
    }
}

/// A sweep that this process alone may start trials of.
pub struct Sweep<'a> {
    pub(super) folder: RunFolder,
    pub(super) design: Design,
    pub(super) program: &'a Program,
    check: &'a Checker<'a>,
}

impl<'a> Sweep<'a> {
    /// Starts or continues the sweep at `path`, whose trials will run `program`. The varied
    /// settings may differ from last time; the fixed ones and the input files may not.
    pub fn open(
        path: &Path,
        design: Design,
        program: &'a Program,
        check: &'a Checker<'a>,
    ) -> Result<Self, SweepError> {
        let folder = RunFolder::open(path, COMMAND, &design.identity())?;
        let inputs = design.check_inputs(&folder)?;
        let plan = Plan { design, inputs };
        folder.save(PLAN, &plan)?;
        Ok(Self { folder, design: plan.design, program, check })
    }

    pub fn progress(&self) -> Result<Progress, SweepError> {
        Progress::of(self.folder.path(), self.design.clone())
    }

    /// The folder as a process in another directory must name it.
    pub(super) fn absolute_path(&self) -> Result<PathBuf, FileError> {
        self.folder.path().canonicalize().map_err(FileError::reading(self.folder.path()))
    }

    /// How to run `trial`, on `cores` unless its settings say otherwise.
    pub(super) fn job(&self, trial: &Trial, cores: usize) -> Result<Job, SweepError> {
        let mut settings = self.design.settings_of(trial);
        settings.entry("jobs").or_insert(cores.into());
        let arguments = (self.check)(&self.design.command, &settings).map_err(|refusal| {
            SweepError::Refused { trial: trial.label(), problem: refusal.problem }
        })?;
        Ok(Job {
            trial: trial.clone(),
            command: self.design.command.clone(),
            arguments,
            directory: self.design.directory.clone(),
        })
    }
}

/// The files that settings name, alone or as in `A,B`, `FILE:NAME`, `NAME=FILE` and an optimiser's
/// command. A cache changes as trials run, and changes no result.
fn input_files(design: &Design) -> impl Iterator<Item = String> {
    let settings = design.all_settings().filter(|(name, _)| !name.contains("cache"));
    let texts = settings.flat_map(|(_, value)| items(value)).filter_map(Value::as_str);
    let commands = design.all_settings().filter(|(name, _)| *name == OPTIMISER);
    let words = commands.filter_map(|(_, command)| shlex::split(command.as_str()?)).flatten();
    let parts =
        |text: String| text.split([',', ':', '=']).chain([&*text]).map(str::to_owned).collect_vec();
    let names = texts.map(str::to_owned).chain(words).flat_map(parts);
    names.unique().filter(|name| design.directory.join(name).is_file())
}

fn fingerprint_file(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    let mut content = file.metadata()?.len().to_le_bytes().to_vec();
    file.take(FINGERPRINTED_BYTES).read_to_end(&mut content)?;
    Ok(fingerprint(content))
}
