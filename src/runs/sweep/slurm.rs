//! Handing a sweep's trials to Slurm as job arrays.

use std::collections::HashSet;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job::{Job, Program};
use super::{State, Sweep, SweepError, Trial, setting_text};
use crate::budget::Budget;
use crate::runs::files::{load_json, save_json};
use crate::runs::fingerprint;

/// The largest array that Slurm's default `MaxArraySize` allows, rounded down.
const DEFAULT_ARRAY_SIZE: usize = 1000;

/// The states of a task that will still do its work. One that is completing will not.
const LIVE_STATES: &str = "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,REQUEUED";

/// The `[slurm]` table of a sweep file.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct SlurmOptions {
    partition: Option<String>,
    account: Option<String>,
    time: Option<Value>,
    #[serde(alias = "cpus-per-task", alias = "cpus_per_task")]
    cpus: Option<NonZeroU16>,
    #[serde(alias = "mem")]
    memory: Option<Value>,
    #[serde(alias = "at-once")]
    at_once: Option<NonZeroUsize>,
    #[serde(alias = "array-size")]
    array_size: Option<NonZeroUsize>,
    /// Passed to `sbatch` as they are.
    options: Vec<String>,
}

impl SlurmOptions {
    fn cpus(&self) -> usize {
        self.cpus.map_or(1, |cpus| cpus.get().into())
    }

    /// The clusters that `sbatch` is told to use, in any of its spellings. `squeue` must ask them.
    fn clusters(&self) -> Option<String> {
        let words = self.options.iter().map(String::as_str).chain([""]);
        let named = words.tuple_windows().filter_map(|(word, next)| {
            let joined =
                ["--clusters=", "--cluster=", "-M"].iter().find_map(|it| word.strip_prefix(it));
            if ["--clusters", "--cluster", "-M"].contains(&word) { Some(next) } else { joined }
        });
        named.last().map(str::to_owned).or_else(|| std::env::var("SBATCH_CLUSTERS").ok())
    }

    fn arguments(&self) -> Vec<String> {
        // Slurm reads `1:30:00` and minutes; `90m` is how the rest of a sweep file says it.
        let time = self.time.as_ref().map(setting_text).map(|time| {
            let minutes = humantime::parse_duration(&time).map(|time| time.as_secs().div_ceil(60));
            minutes.map_or(time, |minutes| minutes.to_string())
        });
        let named = [
            ("partition", self.partition.clone()),
            ("account", self.account.clone()),
            ("time", time),
            ("cpus-per-task", Some(self.cpus().to_string())),
            ("mem", self.memory.as_ref().map(setting_text)),
        ];
        let given =
            named.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?)));
        given.chain(self.options.iter().cloned()).collect()
    }
}

/// What one submission sent.
#[derive(Debug, Default, Serialize)]
pub struct Submission {
    /// Trials sent now.
    pub submitted: usize,
    /// Trials left alone because Slurm already has them.
    pub queued: usize,
    /// Slurm's ids of the new arrays.
    pub job_ids: Vec<String>,
}

impl Sweep<'_> {
    /// Submits the unfinished trials that are not in the queue, from the earliest round that has
    /// any. With `only_round`, it submits that round or nothing.
    pub fn submit(&self, only_round: Option<usize>) -> Result<Submission, SweepError> {
        let progress = self.progress()?;
        let wanted =
            progress.unfinished().filter(|t| only_round.is_none_or(|only| only == t.round));
        let round = wanted.min_set_by_key(|trial| trial.round);
        let Some(next_round) = round.first().map(|trial| trial.round + 1) else {
            return Ok(Submission::default());
        };
        let queue = Queue { sweep: self, path: self.absolute_path()? };
        let in_queue = queue.trials()?;
        let (queued, new): (Vec<&Trial>, Vec<&Trial>) =
            round.into_iter().partition(|trial| in_queue.contains(&trial.id));
        let array_size = self.design.slurm.array_size.map_or(DEFAULT_ARRAY_SIZE, usize::from);
        let job_ids = new.chunks(array_size).map(|part| queue.submit_array(part)).try_collect()?;
        if !new.is_empty() && next_round < self.design.rounds().len() {
            queue.submit_round_later(next_round)?;
        }
        Ok(Submission { submitted: new.len(), queued: queued.len(), job_ids })
    }
}

/// Runs task `task` of the array `batch` of the sweep at the absolute path `sweep`.
pub fn run_slurm_task(
    program: &Program,
    sweep: &Path,
    batch: &str,
    task: usize,
    stop: &Budget,
) -> Result<(Trial, State), SweepError> {
    let batch = batch_file(sweep, batch);
    let jobs: Vec<Job> = load_json(&batch)?.unwrap_or_default();
    let job = jobs.get(task).ok_or(SweepError::NoSuchTask { batch, task })?;
    Ok((job.trial.clone(), job.run(program, sweep, stop)?))
}

fn batch_file(sweep: &Path, batch: &str) -> PathBuf {
    sweep.join("slurm").join(format!("{batch}.json"))
}

/// A sweep's jobs in Slurm. They share a name, and each array's comment names the file that lists
/// its trials, so the queue itself is the record of what was submitted.
struct Queue<'a> {
    sweep: &'a Sweep<'a>,
    path: PathBuf,
}

impl Queue<'_> {
    fn job_name(&self) -> String {
        format!("stratagem-{:.8}", fingerprint(self.path.as_os_str().as_encoded_bytes()))
    }

    /// The ids of the trials that are waiting or running.
    fn trials(&self) -> Result<HashSet<String>, SweepError> {
        let name = format!("--name={}", self.job_name());
        let format = ["--all", "--noheader", "--array", "--format=%k %K", LIVE_STATES, &name];
        let clusters = self.sweep.design.slurm.clusters().map(|it| format!("--clusters={it}"));
        let listing = slurm("squeue", format.map(str::to_owned).into_iter().chain(clusters))?;
        let tasks = listing.lines().filter_map(|line| {
            let (batch, task) = line.trim().split_once(' ')?;
            Some((batch, task.parse::<usize>().ok()?))
        });
        let mut ids = HashSet::new();
        for (batch, tasks) in tasks.into_group_map() {
            let jobs: Vec<Job> = load_json(&batch_file(&self.path, batch))?.unwrap_or_default();
            ids.extend(tasks.iter().filter_map(|task| Some(jobs.get(*task)?.trial.id.clone())));
        }
        Ok(ids)
    }

    fn submit_array(&self, trials: &[&Trial]) -> Result<String, SweepError> {
        let options = &self.sweep.design.slurm;
        let jobs: Vec<Job> =
            trials.iter().map(|trial| self.sweep.job(trial, options.cpus())).try_collect()?;
        let batch = fingerprint(format!("{jobs:?}"));
        save_json(&batch_file(&self.path, &batch), &jobs)?;
        let limit = options.at_once.map_or(String::new(), |tasks| format!("%{tasks}"));
        let array = format!("--array=0-{}{limit}", jobs.len() - 1);
        let comment = format!("--comment={batch}");
        self.sbatch(&[&array, &comment, "--output=%A_%a.log"], "task", &batch)
    }

    /// `singleton` holds the job back until every earlier job of the sweep has ended.
    fn submit_round_later(&self, round: usize) -> Result<String, SweepError> {
        self.sbatch(&["--dependency=singleton", "--output=%j.log"], "advance", &round.to_string())
    }

    fn sbatch(&self, options: &[&str], action: &str, argument: &str) -> Result<String, SweepError> {
        let (program, path) =
            (self.sweep.program.path.to_string_lossy(), self.path.to_string_lossy());
        let start = ["exec", &program]
            .into_iter()
            .chain(self.sweep.program.arguments.iter().map(String::as_str));
        let line = shlex::try_join(start.chain(["sweep", action, &path, argument]));
        let mut arguments = self.sweep.design.slurm.arguments();
        let always = ["--parsable", "--requeue", "--open-mode=append"];
        arguments.extend(always.iter().chain(options).map(ToString::to_string));
        arguments.extend([
            format!("--job-name={}", self.job_name()),
            format!("--chdir={path}/slurm"),
            format!("--wrap={}", line.expect("paths hold no NUL")),
        ]);
        let reply = slurm("sbatch", arguments)?;
        Ok(reply.trim().split(';').next().unwrap_or_default().to_owned())
    }
}

fn slurm(
    program: &'static str,
    arguments: impl IntoIterator<Item = String>,
) -> Result<String, SweepError> {
    let output = Command::new(program).args(arguments).output();
    let output = output.map_err(|cause| SweepError::NoSlurm { program, cause })?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        return Err(SweepError::Slurm { program, message });
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
