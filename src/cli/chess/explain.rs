//! `stratagem chess explain`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;
use rand::seq::SliceRandom;
use serde_json::json;
use stratagem::chess::explain::{Advice, Annotator, Habit, Habits, english};
use stratagem::chess::input::{Selection, ply, read_positions};
use stratagem::chess::rules::{Position, RuleSet};
use stratagem::runs::write_atomically;
use stratagem::source::{FileError, Source};

use super::options::{EngineOptions, GameOptions};
use crate::cli::context::{Context, bad_usage, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of rules, or `tactics` for the built-in ones. With no other input, it is put into English
    rules: PathBuf,
    /// Explain one position: a FEN, which `moves ...` may follow
    #[arg(long, conflicts_with_all = ["games", "puzzles", "habits", "out"])]
    fen: Option<String>,
    /// List how often each rule is followed and what it costs; --player implies this
    #[arg(long)]
    habits: bool,
    /// Write the annotated games here: a .pgn file, or a folder for annotated.pgn [default: stdout]
    #[arg(long, short, value_name = "PATH", requires = "games")]
    out: Option<PathBuf>,
    /// The most time that the engine may spend on the costs of habits
    #[arg(long, default_value = "60s", value_parser = parse_time)]
    time: Duration,
    #[command(flatten)]
    games: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let rules = RuleSet::read(&args.rules)?;
    let wants_habits = args.habits || args.games.player.is_some();
    if let Some(fen) = &args.fen {
        let position = read_positions(&Source::new("--fen", fen))?.pop();
        let advice = Advice::new(&rules, &position.ok_or_else(|| bad_usage("--fen is empty"))?);
        context.print(&advice, || &advice)
    } else if wants_habits {
        if let Some(out) = &args.out {
            eprintln!("Wrote {}", save_annotated(&args, &rules, out)?.1.display());
        }
        let habits = habits(&args, &rules, context)?;
        context.print(&habits, || habits_text(&habits))
    } else if let Some(out) = &args.out {
        let (games, path) = save_annotated(&args, &rules, out)?;
        context.print(&json!({ "games": games, "file": path }), || {
            format!("Wrote {games} games to {}", path.display())
        })
    } else if args.games.is_given() && context.json {
        let (games, pgn) = annotated(&args, &rules)?;
        context.print(&json!({ "games": games, "pgn": pgn }), || "")
    } else if args.games.is_given() {
        annotate(&args, &rules, |game| {
            context.print(&(), || game).and_then(|()| context.print(&(), || ""))
        })
    } else {
        print_english(&rules, context)
    }
}

/// The playbook in order, then the concepts. Each sentence covers the helpers that it needs.
fn print_english(rules: &RuleSet, context: &Context) -> Result<()> {
    let playbook = rules.playbook().iter().map(|rule| rule.predicate());
    let concepts = rules.predicates().iter().filter(|it| !it.is_rule() && !rules.is_helper(it));
    let sentences = playbook.chain(concepts).map(|it| (it.name(), english(it))).collect_vec();
    let listed =
        sentences.iter().map(|(name, english)| json!({ "name": name, "english": english }));
    context.print(&json!({ "rules": listed.collect_vec() }), || {
        let numbered = sentences
            .iter()
            .zip(1..)
            .map(|((name, english), number)| format!("{number}. {name}: {english}"));
        numbered.format("\n").to_string()
    })
}

fn annotate(
    args: &Args,
    rules: &RuleSet,
    mut write: impl FnMut(String) -> Result<()>,
) -> Result<()> {
    let selection = args.games.selection(Selection { min_ply: 0, ..Selection::default() })?;
    let plies = selection.min_ply..=selection.max_ply.unwrap_or(u32::MAX);
    let (annotator, mut written) = (Annotator::new(rules), 0);
    args.games.for_each_game(|game| {
        let Ok(game) = game else { return Ok(()) };
        let takes = shakmaty::ByColor::new_with(|side| selection.takes_side(game, side));
        if !takes.white && !takes.black {
            return Ok(());
        }
        written += 1;
        let wanted =
            |position: &Position| takes[position.turn()] && plies.contains(&ply(position.chess()));
        write(annotator.annotate(game, wanted))
    })?;
    ensure!(written > 0, "there is no game to annotate; check the file and the filters");
    Ok(())
}

/// How many games there are, and their text.
fn annotated(args: &Args, rules: &RuleSet) -> Result<(usize, String)> {
    let (mut games, mut pgn) = (0, String::new());
    annotate(args, rules, |game| {
        games += 1;
        Ok(writeln!(pgn, "{game}")?)
    })?;
    Ok((games, pgn))
}

fn save_annotated(args: &Args, rules: &RuleSet, out: &Path) -> Result<(usize, PathBuf)> {
    let is_file = out.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
    let path = if is_file { out.to_owned() } else { out.join("annotated.pgn") };
    let existing = path.canonicalize().ok();
    if existing.is_some()
        && args.games.games.iter().any(|input| input.canonicalize().ok() == existing)
    {
        return Err(bad_usage(
            "--out names an input file, whose comments and variations would be lost",
        ));
    }
    let (games, pgn) = annotated(args, rules)?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
    }
    write_atomically(&path, pgn)?;
    Ok((games, path))
}

fn habits(args: &Args, rules: &RuleSet, context: &Context) -> Result<Habits> {
    let selection = args.games.selection(Selection {
        per_game: None,
        positions: Some(20_000),
        ..Selection::default()
    })?;
    let budget = context.budget(Some(args.time), None)?;
    let (mut examples, _) = args.games.examples(&selection)?;
    // Time may run out, so the positions scored first must be a fair sample.
    examples.shuffle(&mut stratagem::seed::stream(selection.seed, &[]));
    let engine = args.engine.start(args.engine.settings())?;
    eprintln!(
        "Scoring {} positions, for at most {}",
        examples.len(),
        humantime::format_duration(args.time)
    );
    Ok(Habits::measure(rules, &examples, &engine, args.engine.clamp, &budget)?)
}

fn habits_text(habits: &Habits) -> String {
    let Habits { positions, scored_positions, engine, .. } = habits;
    let mut text = format!("{positions} moves, {scored_positions} of them scored by {engine}.");
    if let Some(cost) = habits.mean_cost {
        _ = write!(text, " On average a move costs {cost:.0} centipawns.");
    }
    let paragraphs = habits.habits.iter().map(|habit| habit_text(habit, *positions));
    format!("{text}\n\n{}", paragraphs.format("\n\n"))
}

fn habit_text(habit: &Habit, positions: usize) -> String {
    let mut text = format!("{}: {}", habit.name, habit.english);
    let Some((followed, by_chance)) = habit.followed.zip(habit.by_chance) else {
        return text + "\n  It never decides in these games.";
    };
    let [decides, followed, by_chance] =
        [habit.positions as f64 / positions as f64, followed, by_chance].map(|it| 100.0 * it);
    _ = write!(
        text,
        "\n  Decides in {decides:.0}% of positions; followed in {followed:.0}% of those ({by_chance:.0}% by chance)."
    );
    if let Some(cost) = habit.cost {
        let error = habit.cost_error.map_or(String::new(), |error| format!(" ± {error:.0}"));
        let otherwise = habit
            .cost_otherwise
            .map_or(String::new(), |cost| format!("; not following it, {cost:.0}"));
        _ = write!(text, "\n  Following it costs {cost:.0}{error} centipawns a time{otherwise}.");
    }
    if let Some(worst) = &habit.worst {
        _ = write!(
            text,
            "\n  Worst: {} instead of {} lost {} in {}",
            worst.played, worst.best, worst.cost, worst.fen
        );
    }
    text
}
