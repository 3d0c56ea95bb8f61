//! `stratagem study`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use itertools::Itertools;
use serde_json::json;
use stratagem::microrts::study::{Analysis, Factor, Planted, Study, analyse};
use stratagem::output;
use stratagem::report::questionnaire;
use stratagem::source::FileError;
use strum::VariantNames;

use crate::cli::context::Context;

const KEY: &str = "key.json";
const SIMULATED: &str = "SIMULATED answers: this says nothing about people.";

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Write a questionnaire and its key
    Make(Make),
    /// Fit a decision tree to the answers, and test it
    #[command(alias = "analyze")]
    Analyse(Analyse),
    /// Make up answers, labelled as simulated, to try the analysis or plan a study's size
    Simulate(Simulate),
}

#[derive(Debug, clap::Args)]
struct Make {
    /// The study's folder
    #[arg(long, value_name = "DIR", default_value = "study")]
    out: PathBuf,
    /// How many tasks; multiples of 24 cover the design evenly
    #[arg(long, short = 'n', value_name = "N", default_value_t = Study::DEFAULT_TASKS, value_parser = up_to(Study::MAX_TASKS))]
    tasks: usize,
    /// The same seed gives the same study
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Debug, clap::Args)]
struct Analyse {
    /// The study's folder, or its key.json
    #[arg(default_value = "study")]
    study: PathBuf,
    /// Saved answer files, CSV files from a survey service, or folders of them [default: STUDY/answers]
    answers: Vec<PathBuf>,
    /// Where the results go [default: STUDY/analysis, or STUDY/simulated-analysis]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many shuffles the p-values rest on
    #[arg(long, value_name = "N", default_value_t = 999, value_parser = up_to(100_000))]
    permutations: usize,
    /// The same seed gives the same folds and shuffles
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Debug, clap::Args)]
struct Simulate {
    /// The study's folder, or its key.json
    #[arg(default_value = "study")]
    study: PathBuf,
    /// How many participants
    #[arg(long, short = 'n', value_name = "N", default_value_t = 40, value_parser = up_to(2_000))]
    participants: usize,
    /// What the answers depend on [default: nothing; they are guesses]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Factor::VARIANTS).try_map(|name| name.parse::<Factor>()))]
    factor: Option<Factor>,
    /// The change in the chance of a correct answer over the factor's range, from -1 to 1
    #[arg(long, default_value_t = -0.3, requires = "factor", allow_negative_numbers = true, value_parser = effect)]
    effect: f64,
    /// The same seed gives the same answers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The folder for simulated-answers.csv [default: STUDY]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

fn effect(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (-1.0..=1.0).contains(it)).ok_or("give a number from -1 to 1")
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Make(args) => args.run(context),
        Command::Analyse(args) => args.run(context),
        Command::Simulate(args) => args.run(context),
    }
}

/// The study and its folder.
fn open(path: &Path) -> Result<(Study, &Path)> {
    let folder = if path.is_file() { path.parent().unwrap_or(path) } else { path };
    let key = if path.is_file() { path.to_owned() } else { path.join(KEY) };
    ensure!(key.exists(), "there is no {}; give the folder that `study make` wrote", key.display());
    Ok((Study::read(&key)?, folder))
}

impl Make {
    fn run(self, context: &Context) -> Result<()> {
        let [key, page, answers] =
            [KEY, "questionnaire.html", "answers"].map(|it| self.out.join(it));
        // Another version may draw other tasks from the seed, and the answers are to these.
        let study = if key.exists() {
            let is_same = |old: &Study| (old.tasks.len(), old.seed) == (self.tasks, self.seed);
            Study::read(&key).ok().filter(is_same).ok_or_else(|| anyhow::anyhow!(
                "{} is the key of another study, whose answers would be useless without it; give another --out",
                key.display()
            ))?
        } else {
            let study = Study::make(self.tasks, self.seed)?;
            output::write(&key, serde_json::to_string(&study)? + "\n")?;
            study
        };
        std::fs::create_dir_all(&answers).map_err(FileError::writing(&answers))?;
        output::write(&page, questionnaire(&study)?)?;
        let tasks = study.tasks.len();
        context.print(&json!({"study": study.id, "tasks": tasks, "questionnaire": page, "key": key}), || {
            let [key, page, answers, out] = [&key, &page, &answers, &self.out].map(|it| it.display());
            format!(
                "Made a study of {tasks} tasks. Give {page} to the participants, and keep {key} to yourself.\n\
                 Put the files that they save in {answers}, then run: stratagem study analyse {out}"
            )
        })
    }
}

impl Simulate {
    fn run(self, context: &Context) -> Result<()> {
        let (study, folder) = open(&self.study)?;
        let planted = self.factor.map(|factor| Planted { factor, effect: self.effect });
        let participants = study.simulate(self.participants, planted, self.seed);
        let file = self.out.as_deref().unwrap_or(folder).join("simulated-answers.csv");
        output::write(&file, study.answers_csv(&participants))?;
        context.print(&json!({"simulated": true, "participants": self.participants, "answers": file}), || {
            let (study, file) = (self.study.display(), file.display());
            format!("Wrote SIMULATED answers. To analyse them: stratagem study analyse {study} {file}")
        })
    }
}

impl Analyse {
    fn run(self, context: &Context) -> Result<()> {
        let (study, folder) = open(&self.study)?;
        let mut paths = self.answers;
        if paths.is_empty() {
            paths.push(folder.join("answers"));
            ensure!(
                paths[0].read_dir().is_ok_and(|mut files| files.next().is_some()),
                "name the answer files, or put them in {}",
                paths[0].display()
            );
        }
        let participants = study.read_answers(&paths)?;
        let analysis = analyse(&study, &participants, self.permutations, self.seed)?;
        let name = if analysis.simulated { "simulated-analysis" } else { "analysis" };
        let out = self.out.unwrap_or_else(|| folder.join(name));
        let model = out.join("model.json");
        output::write(&out.join("joined.csv"), study.answers_csv(&participants))?;
        output::write(&out.join("analysis.json"), serde_json::to_string_pretty(&analysis)? + "\n")?;
        output::write(&model, serde_json::to_string_pretty(&analysis.model)? + "\n")?;
        context.print(&analysis, || {
            format!("{}\nSaved the model as {}", summary(&analysis), model.display())
        })
    }
}

fn summary(analysis: &Analysis) -> String {
    let Analysis { participants, answers, model, cross_validation: held_out, .. } = analysis;
    let label = if analysis.simulated { format!("{SIMULATED}\n") } else { String::new() };
    let mut rows = (analysis.importances.iter())
        .map(|it| format!("{:<14} {:>15.3} {:>8.3}", it.factor, it.gini, it.p_value));
    format!(
        "{label}{participants} participants gave {answers} answers.\n\n{model}\n\
         {:<14} {:>15} {:>8}\n{}\n\n\
         Cross-validated by participant in {} folds:\n  \
         accuracy {:.3} ({:.3} for always predicting the commoner outcome)\n  \
         balanced accuracy {:.3} (0.5 by chance, p = {:.3})\n",
        "factor",
        "Gini importance",
        "p",
        rows.join("\n"),
        held_out.folds,
        held_out.accuracy,
        held_out.baseline,
        held_out.balanced_accuracy,
        held_out.p_value,
    )
}
