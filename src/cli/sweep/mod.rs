//! `stratagem sweep`.

mod checker;
mod print;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use stratagem::note;
use stratagem::runs::sweep::{Design, LocalOptions, Progress, Sweep, run_slurm_task};

use super::context::{Context, parse_time};
use super::run_folder::print_resume_hint;
pub use checker::checker;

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
    /// Compare the settings, and write the tables as CSV, JSON Lines and LaTeX
    #[command(visible_alias = "export")]
    Summary {
        /// The sweep's folder
        dir: PathBuf,
        /// The figure to compare [default: the sweep file's]; cross_play_win_rate has the trials'
        /// scripts play each other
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
        Action::Summary { dir, metric } => {
            let budget = context.budget(None, None)?;
            print::summary(&Progress::read(&dir)?.conclude(metric.as_deref(), &budget)?, context)
        }
        Action::Task { dir, batch, task } => {
            let stop = context.budget(None, None)?;
            let (trial, state) = run_slurm_task(&context.program()?, &dir, &batch, task, &stop)?;
            note!("{}", state.line(&trial, &trial.label(), None));
            ensure!(state.result().is_some(), "the trial has no result; submit the sweep again");
            Ok(())
        }
        Action::Advance { dir, round } => {
            let (program, check) = (context.program()?, checker());
            let sweep = Sweep::open(&dir, Progress::read(&dir)?.design, &program, &check)?;
            print::submission(&sweep.submit(Some(round))?, &sweep.progress()?, context)
        }
    }
}

fn run_file(args: &RunArgs, context: &Context) -> anyhow::Result<()> {
    let (program, check) = (context.program()?, checker());
    let (design, usual_folder) = Design::read(&args.file, &check)?;
    let out = args.out.clone().unwrap_or(usual_folder);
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
    let (cores, fail_fast) = (rayon::current_num_threads(), args.fail_fast);
    let progress = sweep.run(&LocalOptions { cores, fail_fast, budget: budget.clone() })?;
    let conclusion = progress.conclude(None, &budget)?;
    print::summary(&conclusion, context)?;
    let counts = conclusion.status.counts;
    conclusion.status.check()?;
    if counts.done < counts.trials {
        print_resume_hint(None);
        bail!("the sweep stopped with {} of {} trials done", counts.done, counts.trials);
    }
    Ok(())
}
