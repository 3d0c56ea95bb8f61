//! `stratagem sweep`.

mod checker;
mod print;

use std::env::current_exe;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{bail, ensure};
use stratagem::note;
use stratagem::runs::RunFolder;
use stratagem::runs::sweep::{
    Design, LocalOptions, Measure, Progress, State, Sweep, Trial, export, run_slurm_task,
};
use stratagem::source::Source;

use super::context::{Context, parse_time};
use super::run_folder::print_resume_hint;
use checker::checker;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Run the trials of a sweep file that have no result yet
    Run(RunArgs),
    /// Count the trials that are done, failed, running and waiting
    Status {
        /// The sweep's folder
        dir: PathBuf,
    },
    /// Compare the settings, and write the tables as CSV and JSON Lines
    #[command(visible_alias = "export")]
    Summary {
        /// The sweep's folder
        dir: PathBuf,
        /// The figure to compare [default: the sweep file's]
        #[arg(long, value_name = "NAME")]
        metric: Option<String>,
    },
    /// What a task of a Slurm array runs
    #[command(hide = true)]
    Task {
        dir: PathBuf,
        batch: String,
        #[arg(env = "SLURM_ARRAY_TASK_ID")]
        task: usize,
    },
    /// What Slurm runs between two rounds of successive halving
    #[command(hide = true)]
    Advance { dir: PathBuf, round: usize },
}

#[derive(Debug, clap::Args)]
struct RunArgs {
    /// The sweep file (TOML); paths in it start from its folder
    file: PathBuf,
    /// The sweep's folder [default: runs/sweep-NAME, after the file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Check the file and list its trials, without running them
    #[arg(long)]
    dry_run: bool,
    /// Submit the trials to Slurm as a job array
    #[arg(long, conflicts_with_all = ["fail_fast", "time"])]
    slurm: bool,
    /// Start no more trials once one has failed
    #[arg(long)]
    fail_fast: bool,
    /// Pause the sweep after this long, such as 8h
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    match args.action {
        Action::Run(args) => run_file(&args, context),
        Action::Status { dir } => print::status(&Progress::read(&dir)?, context),
        Action::Summary { dir, metric } => summarise(&Progress::read(&dir)?, metric, context),
        Action::Task { dir, batch, task } => {
            let stop = context.budget(None, None)?;
            let (trial, state) = run_slurm_task(&current_exe()?, &dir, &batch, task, &stop)?;
            note!("{}", print::state_line(&trial, &trial.label(), &state, None));
            ensure!(state.result().is_some(), "the trial has no result; submit the sweep again");
            Ok(())
        }
        Action::Advance { dir, round } => {
            let (program, check) = (current_exe()?, checker());
            let sweep = Sweep::open(&dir, Progress::read(&dir)?.design, &program, &check)?;
            print::submission(&sweep.submit(Some(round))?, &sweep.progress()?, context)
        }
    }
}

fn run_file(args: &RunArgs, context: &Context) -> anyhow::Result<()> {
    let (program, check) = (current_exe()?, checker());
    let (source, file) = (Source::read(&args.file)?, path::absolute(&args.file)?);
    let design = Design::parse(&source, file.parent().unwrap_or(Path::new("/")), &check)?;
    let name = format!("sweep-{}", file.file_stem().unwrap_or_default().display());
    let out = args.out.clone().unwrap_or_else(|| Path::new(RunFolder::DEFAULT_PARENT).join(name));
    if args.dry_run {
        design.check_folder(&out)?;
        return print::dry_run(&Progress::of(&out, design)?, &check, context);
    }
    let sweep = Sweep::open(&out, design, &program, &check)?;
    if args.slurm {
        return print::submission(&sweep.submit(None)?, &sweep.progress()?, context);
    }
    run_here(&sweep, args, context)
}

fn run_here(sweep: &Sweep, args: &RunArgs, context: &Context) -> anyhow::Result<()> {
    let budget = context.budget(args.time, None)?;
    let before = sweep.progress()?;
    let Progress { folder, design, .. } = &before;
    let counts = before.counts();
    note!(
        "{} of {} trials to run in {}",
        counts.trials - counts.done,
        counts.trials,
        folder.display()
    );
    let ended = AtomicUsize::new(counts.done);
    let on_trial = |trial: &Trial, state: &State| {
        if *state != State::Waiting {
            let ended = ended.fetch_add(1, Ordering::Relaxed) + 1;
            let measure = design.measure_for(state.result().as_slice());
            let line = print::trial_line(design, trial, state, Some(&measure.metric));
            note!("[{ended}/{}] {line}", counts.trials);
        }
    };
    let (cores, fail_fast) = (rayon::current_num_threads(), args.fail_fast);
    let progress = sweep.run(&LocalOptions { cores, fail_fast, budget, on_trial: &on_trial })?;
    summarise(&progress, None, context)?;
    let counts = progress.counts();
    if counts.failed > 0 {
        bail!("{} of {} trials failed; running again retries them", counts.failed, counts.trials);
    }
    if counts.done < counts.trials {
        print_resume_hint(None);
        bail!("the sweep stopped with {} of {} trials done", counts.done, counts.trials);
    }
    Ok(())
}

fn summarise(progress: &Progress, metric: Option<String>, context: &Context) -> anyhow::Result<()> {
    let planned = &progress.design.measure;
    let other = metric.filter(|metric| *metric != planned.metric);
    let measure = other.map(|metric| Measure::new(&metric, None, planned.size.as_deref()));
    let summary = progress.summary(measure.as_ref().unwrap_or(planned))?;
    print::summary(progress, &summary, &export(progress, &summary)?, context)
}
