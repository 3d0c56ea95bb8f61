//! `stratagem chess teach`.

mod dialogue;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, ensure};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::input::{Games, read_positions};
use stratagem::chess::rules::{Position, Predicate, Query, RuleSet};
use stratagem::chess::teach::{Agreement, Lesson, Method, Record, random_positions};
use stratagem::runs::{RunFolder, fingerprint};
use stratagem::source::{Source, closest};

use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A position that shows the concept; the fewer pieces, the fewer questions
    #[arg(long, value_name = "FEN")]
    start: String,
    /// Answer yes wherever this definition holds, instead of asking at the terminal
    #[arg(long, value_name = "RULES:NAME", value_parser = parse_oracle)]
    oracle: Option<(PathBuf, String)>,
    /// How questions are chosen
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// A file of concepts that the definition may use, such as an earlier concept.pl
    #[arg(long, value_name = "FILE")]
    given: Option<PathBuf>,
    /// What to call the concept [default: the oracle's name, or ask at the end]
    #[arg(long)]
    name: Option<String>,
    /// Stop after this many questions
    #[arg(long, value_name = "N", default_value_t = 500)]
    questions: u64,
    /// Stop after this long
    #[arg(long, value_parser = parse_time, requires = "oracle")]
    time: Option<Duration>,
    /// Then compare the result with the oracle on this many positions, sparse and from games
    #[arg(long, value_name = "N", requires = "oracle")]
    check: Option<usize>,
    /// Take the check's games from this PGN file [default: games of random moves]
    #[arg(long, value_name = "FILE", requires = "check")]
    check_games: Option<PathBuf>,
    /// Seeds the choice of questions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    out: OutOption,
}

fn parse_oracle(text: &str) -> Result<(PathBuf, String), &'static str> {
    let (path, name) = text.rsplit_once(':').ok_or("write it as FILE:NAME, such as tactics:pin")?;
    Ok((path.into(), name.to_owned()))
}

#[derive(Serialize)]
struct Summary {
    name: String,
    definition: String,
    english: String,
    literals: usize,
    questions: usize,
    positive: usize,
    negative: usize,
    /// In seconds, among the questions of this sitting.
    slowest_question: f64,
    stop_reason: StopReason,
    file: Option<PathBuf>,
    #[serde(flatten)]
    agreement: Option<Agreement>,
}

/// A lesson that is saved after every change.
struct Sitting<'a> {
    lesson: Lesson,
    name: String,
    folder: &'a RunFolder,
    slowest: Duration,
}

impl Sitting<'_> {
    /// The next question, or why there is none.
    fn question(&mut self, budget: &Budget) -> Result<Result<Position, StopReason>> {
        Record::new(&self.lesson, &self.name).save(self.folder)?;
        if let Some(reason) = budget.exceeded(self.lesson.answers().len() as u64) {
            return Ok(Err(reason));
        }
        let started = Instant::now();
        let question = self.lesson.question()?;
        self.slowest = self.slowest.max(started.elapsed());
        Ok(question.ok_or(StopReason::SpaceExhausted))
    }

    fn consult(&mut self, oracle: &Query, budget: &Budget) -> Result<StopReason> {
        loop {
            let position = match self.question(budget)? {
                Ok(position) => position,
                Err(reason) => return Ok(reason),
            };
            let yes = oracle.holds(&position);
            self.lesson.answer(position, yes);
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let start = read_positions(&Source::new("--start", &args.start))?.pop();
    let start = Position::from(start.ok_or_else(|| bad_usage("--start is empty"))?.chess().clone());
    let given = args.given.as_deref().map(RuleSet::read).transpose()?.unwrap_or_default();
    let oracle =
        args.oracle.as_ref().map(|(path, name)| read_oracle(path, name, &start)).transpose()?;
    let oracle_text = oracle.as_ref().map(|it| RuleSet::new(vec![it.0.clone()]).to_string());
    let settings = json!({
        "start": start.fen(), "method": args.method, "seed": args.seed,
        "given": fingerprint(given.to_string()), "oracle": oracle_text.map(fingerprint),
    });
    let lesson = Lesson::new(start, args.method, given, args.seed);
    let name =
        args.name.clone().or(args.oracle.clone().map(|it| it.1)).unwrap_or("concept".to_owned());
    lesson
        .check_name(&name)
        .map_err(|error| bad_usage(format!("{error}; give another with --name")))?;
    let games = args
        .check
        .map(|count| game_positions(args.check_games.as_deref(), count / 2))
        .transpose()?;
    let folder = args.out.open("chess teach", &settings)?;
    let mut sitting = Sitting { lesson, name, folder: &folder, slowest: Duration::ZERO };
    if let Some(record) = Record::load(&folder)? {
        sitting.lesson.restore(record.answers)?;
    }
    let stop_reason = match &oracle {
        Some((_, oracle)) => {
            sitting.consult(oracle, &context.budget(args.time, Some(args.questions))?)?
        }
        None => dialogue::converse(
            &mut sitting,
            &Budget::new(None, Some(args.questions)),
            args.name.is_none(),
        )?,
    };
    let mut summary = conclude(&sitting, stop_reason)?;
    if let (Some(count), Some((_, oracle)), Some(concept)) =
        (args.check, oracle, sitting.lesson.definition(&sitting.name))
    {
        let positions = random_positions(args.seed, games.unwrap_or_default()).take(count);
        summary.agreement =
            Some(Agreement::measure(&Query::compile(&concept)?, &oracle, positions));
    }
    folder.save_result(&summary)?;
    if stop_reason == StopReason::Interrupted {
        args.out.print_resume_hint(&folder);
    }
    context.print(&summary, || summary.text())
}

fn read_oracle(path: &Path, name: &str, start: &Position) -> Result<(Predicate, Query)> {
    let rules = RuleSet::read(path)?;
    let oracle = rules.predicates().iter().find(|it| it.name() == name).ok_or_else(|| {
        let names = || rules.predicates().iter().map(Predicate::name);
        let remedy = closest(name, names()).map_or_else(
            || format!("it has {}", names().take(20).join(", ")),
            |it| format!("did you mean `{it}`?"),
        );
        anyhow!("{} does not define `{name}`; {remedy}", path.display())
    })?;
    let query = Query::compile(oracle).with_context(|| format!("`{name}` cannot be an oracle"))?;
    ensure!(
        query.holds(start),
        "`{name}` does not hold in {}; start from a position that shows it, and mind the side to move",
        start.fen()
    );
    Ok((oracle.clone(), query))
}

/// The first `count` positions of the games in `path`, if one is given.
fn game_positions(path: Option<&Path>, count: usize) -> Result<Vec<Position>> {
    let Some(path) = path else { return Ok(Vec::new()) };
    let games = Games::open(path)?.filter_map_ok(Result::ok);
    let positions =
        games.map_ok(|game| game.replay().skip(1).map(|it| it.0).collect_vec()).flatten_ok();
    Ok(positions.take(count).try_collect()?)
}

fn conclude(
    Sitting { lesson, name, folder, slowest }: &Sitting,
    stop_reason: StopReason,
) -> Result<Summary> {
    let record = Record::new(lesson, name);
    record.save(folder)?;
    let concept = lesson.definition(name);
    let positive = record.answers.iter().filter(|answer| answer.yes).count();
    Ok(Summary {
        name: name.clone(),
        literals: concept.iter().flat_map(Predicate::clauses).map(|clause| clause.size()).sum(),
        file: concept
            .map(|it| folder.write("concept.pl", lesson.file(&it).to_string()))
            .transpose()?,
        questions: record.answers.len(),
        positive,
        negative: record.answers.len() - positive,
        definition: record.definition,
        english: record.english,
        slowest_question: slowest.as_secs_f64(),
        stop_reason,
        agreement: None,
    })
}

impl Summary {
    fn text(&self) -> String {
        let ending = match self.stop_reason {
            StopReason::SpaceExhausted => {
                "no further position tells the likely clauses apart".to_owned()
            }
            reason => format!("the lesson is unfinished, since {reason}"),
        };
        let Self { definition, english, questions, positive, negative, .. } = self;
        let mut text = format!(
            "{definition}\n{english}\n\n{questions} questions ({positive} yes, {negative} no); {ending}."
        );
        if let Some(Agreement { checked, disagreements, first_disagreement, .. }) = &self.agreement
        {
            let first = first_disagreement
                .as_ref()
                .map_or(String::new(), |fen| format!(", first in {fen}"));
            text += &format!(
                "\nIt disagrees with the oracle in {disagreements} of {checked} positions{first}."
            );
        }
        text.extend(self.file.as_ref().map(|file| format!("\nSaved in {}", file.display())));
        text.trim_start().to_owned()
    }
}
