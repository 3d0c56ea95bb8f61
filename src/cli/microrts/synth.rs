//! `stratagem microrts synth`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use stratagem::budget::StopReason;
use stratagem::microrts::arena::NamedMap;
use stratagem::microrts::script::Script;
use stratagem::microrts::study;
use stratagem::microrts::synth::{
    COMMAND, Event, Objective, Progress, SynthResult, SynthSettings, Synthesis, Tuning,
};
use stratagem::search::{LinearModel, Method};
use stratagem::source::Source;

use super::options::{GameOptions, MapOptions, entrants};
use super::space_options::SpaceOptions;
use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// The least time between two lines of progress.
const PROGRESS_SECONDS: f64 = 2.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    maps: MapOptions,
    /// Players to beat, with commas between them [default: a league grown by self-play]
    #[arg(long, value_name = "A,B")]
    opponents: Vec<String>,
    /// Grow a league beside the named opponents; with a Java bot among them, this always happens
    #[arg(long)]
    league: bool,
    /// Stop after this long [default: 60s, unless --games is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after at most this many games
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    method: Method,
    /// With --games, the same seed gives the same script
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// What multiplies the win rate
    #[arg(long, value_enum, ignore_case = true, default_value = "synpros")]
    objective: ObjectiveName,
    /// Multiply the win rate by the model.json of `study analyse`, in place of a measure of size
    #[arg(long, value_name = "FILE", conflicts_with = "objective")]
    study: Option<PathBuf>,
    /// A script, or its file, to start from; may be repeated
    #[arg(long, value_name = "SCRIPT")]
    start: Vec<String>,
    /// Start from the model.lp of another run
    #[arg(long, value_name = "FILE.lp")]
    model: Option<PathBuf>,
    /// Leave a part of the method out, to measure its worth
    #[arg(long, value_enum, ignore_case = true, value_name = "PART")]
    without: Option<Part>,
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

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum ObjectiveName {
    /// The competition's size factor, which is 1 up to 10 instructions
    Synpros,
    /// One over the number of instructions
    PerInstruction,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Nothing: the whole method
    Nothing,
    /// The linear model
    Model,
    /// The features of two calls together
    Pairs,
}

impl Args {
    fn objective(&self) -> anyhow::Result<Objective> {
        let Some(path) = &self.study else {
            return Ok(match self.objective {
                ObjectiveName::Synpros => Objective::Synpros,
                ObjectiveName::PerInstruction => Objective::PerInstruction,
            });
        };
        let model = study::Model::read(path)?;
        if model.simulated {
            eprintln!("{} was fitted on simulated answers, not on people's.", path.display());
        }
        Ok(Objective::Study(model))
    }

    fn settings(&self) -> anyhow::Result<SynthSettings> {
        let mut tuning = Tuning::default();
        for change in &self.tune {
            tuning = tuning.with(change).map_err(bad_usage)?;
        }
        tuning.search.method = self.method;
        tuning.search.seed = self.seed;
        tuning.search.use_model = self.without != Some(Part::Model);
        let mut space = self.space.read()?;
        space.pair_features = self.without != Some(Part::Pairs);
        let read_model =
            |path| anyhow::Ok(LinearModel::from_weak_constraints(&Source::read(path)?)?);
        Ok(SynthSettings {
            opponents: entrants(&self.opponents)?,
            league: self.league,
            rules: self.game.rules(),
            objective: self.objective()?,
            space,
            starts: self
                .start
                .iter()
                .map(|given| Script::from_text_or_file(given))
                .try_collect()?,
            model: self.model.as_deref().map(read_model).transpose()?,
            tuning,
            referee: !self.no_referee,
            maps: if self.maps.map.is_empty() {
                eprintln!("No --map was given: using the generated map builtin8x8.");
                vec![NamedMap::find("builtin8x8", None)?]
            } else {
                self.maps.all()?
            },
        })
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let settings = args.settings()?;
    let budget =
        context.budget(args.time.or(args.games.is_none().then_some(DEFAULT_TIME)), args.games)?;
    let arena = args.game.arena(budget.interrupt());
    let synthesis = Synthesis::prepare(&settings, &arena, &budget)?;
    let folder = args.out.open(COMMAND, &settings.identity())?;

    let mut shown: Option<Progress> = None;
    let result = synthesis.run(&folder, &budget, |event| match event {
        Event::Progress(now) => {
            if shown.as_ref().is_none_or(|last| {
                now.seconds >= last.seconds + PROGRESS_SECONDS.max(last.seconds / 20.0)
            }) {
                show_progress(now, shown.as_ref().is_none_or(|last| last.script != now.script));
                shown = Some(now.clone());
            }
        }
        Event::StartChanged { given, used } => {
            eprintln!("The space does not have\n  {given}\nso the search starts from\n  {used}");
        }
        Event::NoReferee(reason) => eprintln!("The result is unrefereed: {reason}"),
    })?;
    context.print(&result, || describe(&result, folder.path()))?;
    if result.stop_reason == StopReason::Interrupted {
        args.out.print_resume_hint(&folder);
    }
    Ok(())
}

fn show_progress(now: &Progress, with_script: bool) {
    let Progress { seconds, games, opponents, script, .. } = now;
    eprintln!(
        "{seconds:5.0}s {games:>9} games  best wins {:5.1}% against {opponents} opponents",
        100.0 * now.win_rate
    );
    if with_script {
        eprintln!("       {script}");
    }
}

fn describe(result: &SynthResult, folder: &Path) -> String {
    let mut text = format!("\n{}\n\n", result.script.indented().trim_end());
    for against in &result.opponents {
        let _ = write!(text, "  {:>8}  {}", against.record.to_string(), against.name);
        if against.forfeits > 0 {
            let _ = write!(text, " ({} by crash or time-out)", against.forfeits);
        }
        text.push('\n');
    }
    let engine = if result.refereed {
        "confirmed on the Java engine"
    } else {
        "unrefereed: played on the simulator only"
    };
    let _ = write!(
        text,
        "\nWin rate {:.1}% ({engine}), {} instructions, score {:.3}.\n\
         Stopped after {} games because {}.\nThe script is {}, and the competition entry {}.",
        100.0 * result.win_rate,
        result.instructions,
        result.score,
        result.games,
        result.stop_reason,
        folder.join("script.txt").display(),
        folder.join("script.ser").display(),
    );
    text
}
