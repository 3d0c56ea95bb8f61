//! `stratagem microrts synth`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use stratagem::budget::StopReason;
use stratagem::microrts::arena::{Entrant, NamedMap};
use stratagem::microrts::script::{LanguageName, Script};
use stratagem::microrts::study;
use stratagem::microrts::synth::{
    self, Against, COMMAND, Event, Objective, Progress, SynthResult, SynthSettings, Synthesis,
    Tuning,
};
use stratagem::note;
use stratagem::runs::RunView;
use stratagem::search::psro::MetaStrategy;
use stratagem::search::{LinearModel, Method};
use stratagem::source::Source;
use strum::VariantNames;

use super::options::{GameOptions, MapOptions};
use super::space_options::SpaceOptions;
use super::tournament::tables::short;
use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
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
    #[arg(long, ignore_case = true, default_value_t, value_name = "NAME",
        value_parser = PossibleValuesParser::new(MetaStrategy::VARIANTS).try_map(|name| name.parse::<MetaStrategy>()))]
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

impl SearchOptions {
    fn objective(&self) -> anyhow::Result<Objective> {
        let Some(path) = &self.study else {
            return Ok(match self.objective {
                ObjectiveName::Synpros => Objective::Synpros,
                ObjectiveName::PerInstruction => Objective::PerInstruction,
            });
        };
        let model = study::Model::read(path)?;
        if model.simulated {
            note!("{} was fitted on simulated answers, not on people's.", path.display());
        }
        Ok(Objective::Study(model))
    }

    /// `language` is the one to take if the options name none.
    pub fn settings(&self, language: Option<LanguageName>) -> anyhow::Result<SynthSettings> {
        let mut tuning = Tuning::default();
        for change in &self.tune {
            tuning = tuning.with(change).map_err(bad_usage)?;
        }
        tuning.search.method = self.method;
        tuning.search.seed = self.seed;
        tuning.search.use_model = self.without != Some(Part::Model);
        let mut space = self.space.read(language)?;
        space.pair_features = self.without != Some(Part::Pairs);
        let read_model =
            |path| anyhow::Ok(LinearModel::from_weak_constraints(&Source::read(path)?)?);
        Ok(SynthSettings {
            opponents: Vec::new(),
            test_opponents: Vec::new(),
            league: false,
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
                note!("No --map was given: using the generated map builtin8x8.");
                vec![NamedMap::find("builtin8x8", None)?]
            } else {
                self.maps.all()?
            },
        })
    }

    /// Runs the search in its folder, and has `show` print the result.
    pub fn run(
        &self,
        settings: &SynthSettings,
        context: &Context,
        show: impl FnOnce(&SynthResult, &RunView) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let time = self.time.or(self.games.is_none().then_some(DEFAULT_TIME));
        let budget = context.budget(time, self.games)?;
        let arena = self.game.arena(budget.interrupt());
        let synthesis = Synthesis::prepare(settings, &arena, &budget)?;
        let upgrade = |_, saved| SynthSettings::upgraded_identity(saved);
        let mut folder = self.out.open_upgrading(COMMAND, &settings.identity(), upgrade)?;
        synth::upgrade(&mut folder, &budget)?;

        let mut shown: Option<Progress> = None;
        let result = synthesis.run(&folder, &budget, |event| match event {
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
        })?;
        show(&result, &folder)?;
        if result.stop_reason == StopReason::Interrupted {
            self.out.print_resume_hint(&folder);
        }
        Ok(())
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let [opponents, test_opponents] = Entrant::find_sets([&args.opponents, &args.test_opponents])?;
    let mut settings = SynthSettings {
        opponents,
        test_opponents,
        league: args.league,
        ..args.search.settings(None)?
    };
    settings.tuning.self_play.meta_strategy = args.meta_strategy;
    args.search.run(&settings, context, |result, folder| {
        context.print(result, || describe(result, folder.path()))
    })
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

pub fn describe(result: &SynthResult, folder: &Path) -> String {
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
