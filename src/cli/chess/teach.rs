//! `stratagem chess teach`.

mod dialogue;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, ensure};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::input::{Watch, read_games, read_positions};
use stratagem::chess::rules::{Position, Predicate, Query, RuleSet};
use stratagem::chess::teach::{
    Agreement, Lesson, Method, Record, nearby_positions, random_positions,
};
use stratagem::note;
use stratagem::runs::{RunFolder, fingerprint};
use stratagem::source::{Source, closest};

use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

/// A finished lesson is compared with its oracle on this many positions, to word its ending.
const SPOT_CHECKS: usize = 4_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A position that shows the concept; the fewer pieces, the fewer questions
    #[arg(long, value_name = "FEN")]
    start: String,
    /// Answer yes wherever this definition holds, instead of asking at the terminal
    #[arg(long, value_name = "RULES:NAME", value_parser = parse_oracle)]
    oracle: Option<(PathBuf, String)>,
    /// How questions are chosen. solver: clingo constructs the most telling position, and learns
    /// negation and concepts that span a move too; perturb: Morales' method and vocabulary
    #[arg(long, value_parser = crate::cli::context::one_of::<Method>(), default_value = "solver")]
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
    /// What the definition could not have said.
    inexpressible: String,
    /// A position in which the finished definition and the oracle disagree.
    counterexample: Option<String>,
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
    // At a terminal Ctrl-C ends the process, and every answer is already saved.
    let mut budget = match oracle {
        Some(_) => context.budget(args.time, Some(args.questions))?,
        None => Budget::new(None, Some(args.questions)),
    };
    let whole_budget = budget.clone();
    let games = match args.check.zip(args.check_games.as_deref()) {
        Some((count, path)) => game_positions(path, count / 2, budget.until_share(0.3))?,
        None => Vec::new(),
    };
    let folder = args.out.open("chess teach", &settings)?;
    let mut sitting = Sitting { lesson, name, folder: &folder, slowest: Duration::ZERO };
    if let Some(record) = Record::load(&folder)? {
        sitting.lesson.restore(record.answers)?;
    }
    // A finished lesson has no questions left, and a small budget must not make it unfinished.
    let was_finished = |result: Value| result["stop_reason"] == json!(StopReason::SpaceExhausted);
    if folder.result()?.is_some_and(was_finished) {
        budget = Budget::unlimited();
    }
    let stop_reason = match &oracle {
        Some((_, oracle)) => sitting.consult(oracle, &budget)?,
        None => dialogue::converse(&mut sitting, &budget, args.name.is_none())?,
    };
    let mut summary = conclude(&sitting, args.method, stop_reason)?;
    if let Some(((_, oracle), concept)) = oracle.zip(sitting.lesson.definition(&sitting.name)) {
        let concept = Query::compile(&concept)?;
        if stop_reason == StopReason::SpaceExhausted {
            summary.counterexample = counterexample(&sitting.lesson, &concept, &oracle, args.seed);
        }
        summary.agreement = args.check.map(|count| {
            let positions = random_positions(args.seed, games).take(count);
            let in_time = positions.take_while(|_| whole_budget.expired().is_none());
            Agreement::measure(&concept, &oracle, in_time)
        });
        let checked = summary.agreement.as_ref().and_then(|it| it.first_disagreement.clone());
        summary.counterexample = summary.counterexample.or(checked);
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

/// Looks near the lesson's positive examples, and at random.
fn counterexample(lesson: &Lesson, concept: &Query, oracle: &Query, seed: u64) -> Option<String> {
    let answered_yes = (1..).zip(lesson.answers()).filter(|(_, answer)| answer.yes).map(|it| it.0);
    let examples =
        [0].into_iter().chain(answered_yes).map(|it| lesson.position(it).clone()).collect_vec();
    let positions =
        nearby_positions(seed, &examples).interleave(random_positions(seed, Vec::new()));
    Agreement::measure(concept, oracle, positions.take(SPOT_CHECKS)).first_disagreement
}

/// The first `count` positions of the games in `path`.
fn game_positions(path: &Path, count: usize, budget: Budget) -> Result<Vec<Position>> {
    let warn = |skipped| note!("skipped {skipped}");
    let games = read_games(path, &Watch::new(budget)).filter_map_ok(|game| game.map_err(warn).ok());
    let positions = games
        .map_ok(|game| {
            game.replay().skip(usize::from(!game.is_record())).map(|it| it.0).collect_vec()
        })
        .flatten_ok();
    Ok(positions.take(count).try_collect()?)
}

fn conclude(
    Sitting { lesson, name, folder, slowest }: &Sitting,
    method: Method,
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
        inexpressible: method.inexpressible(),
        counterexample: None,
        agreement: None,
    })
}

impl Summary {
    fn text(&self) -> String {
        let limits = format!(
            "The vocabulary cannot express {}. For a concept that needs one of these, define that \
             part in a file and pass it with --given",
            self.inexpressible
        );
        let ending = match (self.stop_reason, &self.counterexample) {
            (StopReason::SpaceExhausted, Some(fen)) => format!(
                "no questions are left, but this is not the concept: the oracle disagrees in {fen}.\n{limits}"
            ),
            (StopReason::SpaceExhausted, None) => {
                format!(
                    "the answers single out this definition among those it can write.\n{limits}"
                )
            }
            (reason, _) => format!("the lesson is unfinished, since {reason}"),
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
