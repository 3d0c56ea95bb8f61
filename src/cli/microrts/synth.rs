//! `stratagem microrts synth`.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use stratagem::budget::StopReason;
use stratagem::microrts::synth::{
    Against, Event, ObjectiveName, Part, Progress, SynthOptions, Synthesised,
};
use stratagem::note;
use stratagem::search::Method;
use stratagem::search::psro::MetaStrategy;

use super::options::{GameOptions, MapOptions};
use super::space_options::SpaceOptions;
use super::tournament::tables::short;
use crate::cli::context::{Context, one_of, parse_time};
use crate::cli::run_folder::{OutOption, print_resume_hint};

/// The least time between two lines of progress.
const PROGRESS_SECONDS: f64 = 2.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Players to beat, with commas between them [default: a population grown by self-play]
    #[arg(long, value_name = "A,B")]
    opponents: Vec<String>,
    /// Players, or files or folders of them, that the search never sees and the result is tested on
    /// [default: in self-play, a separate population]
    #[arg(long, value_name = "A,B")]
    test_opponents: Vec<String>,
    /// Self-play beside the named opponents; with a Java bot among them, this always happens
    #[arg(long)]
    league: bool,
    /// How self-play mixes the population's members as opponents
    #[arg(long, ignore_case = true, default_value_t, value_name = "NAME", value_parser = one_of::<MetaStrategy>())]
    meta_strategy: MetaStrategy,
    #[command(flatten)]
    search: SearchOptions,
}

/// The options of any search for a script.
#[derive(Debug, clap::Args)]
pub struct SearchOptions {
    #[command(flatten)]
    maps: MapOptions,
    /// Stop after this long [default: 60s, unless --games is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after at most this many games
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// asp: a linear model steers the solver's edits; anneal: simulated annealing; random: no edits
    #[arg(long, ignore_case = true, default_value_t, value_parser = one_of::<Method>())]
    method: Method,
    /// A program of your own that proposes the scripts, and speaks JSON lines
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["method", "model"])]
    optimiser: Option<String>,
    /// With --games, the same seed gives the same script
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// What multiplies the win rate: the competition's size factor, or one over the instructions
    #[arg(long, ignore_case = true, default_value_t, value_parser = one_of::<ObjectiveName>())]
    objective: ObjectiveName,
    /// Multiply the win rate by the model.json of `study analyse`, in place of a measure of size
    #[arg(long, value_name = "FILE", conflicts_with = "objective")]
    study: Option<PathBuf>,
    /// A script, or its file, to start from; may be repeated
    #[arg(long, value_name = "SCRIPT")]
    start: Vec<String>,
    /// Start from the model.lp of another run, or a prior, in place of the built-in prior
    #[arg(long, value_name = "FILE.lp")]
    model: Option<PathBuf>,
    /// Leave a part of the method out, to measure its worth
    #[arg(long, ignore_case = true, default_value_t, value_name = "PART", value_parser = one_of::<Part>())]
    without: Part,
    /// Change one of the search's numbers, as in `temperature=0.02`; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    tune: Vec<String>,
    /// Do not confirm the result on the Java engine
    #[arg(long)]
    no_referee: bool,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    space: SpaceOptions,
}

impl SearchOptions {
    pub fn options(&self) -> SynthOptions {
        let Self { time, games, method, seed, objective, without, no_referee, .. } = *self;
        SynthOptions {
            game: self.game.with(&self.maps),
            space: self.space.options(),
            time,
            games,
            method,
            optimiser: self.optimiser.clone(),
            seed,
            objective,
            study: self.study.clone(),
            start: self.start.clone(),
            model: self.model.clone(),
            without,
            tune: self.tune.clone(),
            no_referee,
            out: self.out.given().map(PathBuf::from),
            ..SynthOptions::default()
        }
    }

    pub fn hint_at_resuming(&self, Synthesised { result, folder }: &Synthesised) {
        if result.stop_reason == StopReason::Interrupted {
            print_resume_hint(self.out.given().is_none().then_some(folder));
        }
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let Args { opponents, test_opponents, league, meta_strategy, search } = args;
    let options =
        SynthOptions { opponents, test_opponents, league, meta_strategy, ..search.options() };
    let found = options.run(context.interrupt()?, None, showing_events())?;
    context.print(&found, || describe(&found))?;
    search.hint_at_resuming(&found);
    Ok(())
}

pub fn showing_events() -> impl FnMut(Event) + Send {
    let mut shown: Option<Progress> = None;
    move |event| match event {
        Event::Progress(now) => {
            let is_due = |last: &Progress| {
                now.seconds >= last.seconds + PROGRESS_SECONDS.max(last.seconds / 20.0)
            };
            if shown.as_ref().is_none_or(is_due) || now.test_win_rate.is_some() {
                show_progress(now, shown.as_ref().is_none_or(|last| last.script != now.script));
                shown = Some(now.clone());
            }
        }
        Event::StartChanged { given, used } => {
            note!("The space does not have\n  {given}\nso the search starts from\n  {used}");
        }
        Event::NoReferee(reason) => note!("The result is unrefereed: {reason}"),
    }
}

fn show_progress(now: &Progress, with_script: bool) {
    let Progress { seconds, games, opponents, script, .. } = now;
    let test =
        now.test_win_rate.map(|it| format!(", and {:.1}% against the test opponents", 100.0 * it));
    note!(
        "{seconds:5.0}s {games:>9} games  best wins {:5.1}% against {opponents} training opponents{}",
        100.0 * now.win_rate,
        test.unwrap_or_default(),
    );
    if with_script {
        note!("       {script}");
    }
}

fn list(text: &mut String, title: &str, opponents: &[Against]) {
    if !opponents.is_empty() {
        let _ = writeln!(text, "{title}");
    }
    for against in opponents {
        let _ = write!(text, "  {:>8}  {}", against.record.to_string(), short(&against.name));
        if against.forfeits > 0 {
            let _ = write!(text, " ({} by crash or time-out)", against.forfeits);
        }
        text.push('\n');
    }
}

pub fn describe(Synthesised { result, folder }: &Synthesised) -> String {
    let mut text = format!("\n{}\n\n", result.script.indented().trim_end());
    list(&mut text, "Won-drawn-lost against training opponents:", &result.opponents);
    if let Some(test) = result.test.as_ref().filter(|test| !test.held_out) {
        list(&mut text, "Against test opponents:", &test.measured.opponents);
    }
    let entry = if result.script.is_entry() {
        format!(", and the competition entry {}", folder.join("script.ser").display())
    } else {
        "; `stratagem microrts export` makes a bot of it".to_owned()
    };
    let _ = write!(
        text,
        "\n{}\n{} instructions, score {:.3}. Stopped after {} games because {}.\nThe script is {}{entry}.",
        result.sentences().iter().join("\n"),
        result.instructions,
        result.score,
        result.games,
        result.stop_reason,
        folder.join("script.txt").display(),
    );
    text
}
