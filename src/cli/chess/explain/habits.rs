//! A player's habits, and what they cost.

use std::fmt::Write;

use anyhow::Result;
use itertools::Itertools;
use rand::seq::SliceRandom;
use stratagem::budget::Budget;
use stratagem::chess::explain::{Habit, Habits};
use stratagem::chess::input::{Reader, Selection};
use stratagem::chess::measure::{Shown, positions_from};
use stratagem::chess::rules::RuleSet;
use stratagem::{note, seed};

use super::Args;
use crate::cli::chess::learned_from;

/// The share of the time for reading, and the most while the filters leave too few moves.
const READING_SHARES: [f64; 2] = [0.2, 0.6];

pub(super) fn measure(args: &Args, rules: &RuleSet, budget: &Budget) -> Result<Habits> {
    let selection = args.games.selection(Selection {
        per_game: None,
        positions: Some(20_000),
        distinct: true,
        ..Selection::default()
    })?;
    let engine = args.engine.start(args.engine.settings(), budget)?;
    let [sated, hungry] = READING_SHARES.map(|share| budget.for_share_of_rest(share));
    let mut reader = Reader::new(&args.games, hungry).when_sated(sated);
    let mut examples = reader.examples(&selection)?;
    // Time may run out, so the positions scored first must be a fair sample.
    examples.shuffle(&mut seed::stream(selection.seed, &[]));
    note!("Scoring up to {} positions.", examples.len());
    let mut habits = Habits::measure(rules, &examples, &engine, args.engine.clamp, budget)?;
    let games = examples.iter().map(|example| example.fingerprint);
    habits.provenance.trained_on = learned_from(&args.rules)?.map(|it| it.count_among(games));
    habits.provenance.part_read = reader.part_read;
    Ok(habits)
}

pub(super) fn text(habits: &Habits) -> String {
    let Habits { positions, games, scored_positions, scored_games, engine, .. } = habits;
    format!(
        "{}. {}\nScored by {engine}: {}. {}\n\n{}\n\n{}",
        positions_from(*positions, Some(*games)),
        habits.provenance.describe("games"),
        positions_from(*scored_positions, Some(*scored_games)),
        cost("The average move", habits.mean_cost, habits.mean_cost_error, *scored_games),
        habits.habits.iter().map(paragraph).format("\n\n"),
        Shown::legend("games"),
    )
}

fn cost(subject: &str, mean: Option<f64>, error: Option<f64>, games: usize) -> String {
    match mean {
        Some(_) => {
            let cost = Shown::number(mean, error, Some(games));
            format!("{subject} costs {cost} centipawns, in {games} games.")
        }
        None => format!("{subject} was scored in too few games to give a cost ({games})."),
    }
}

fn paragraph(habit: &Habit) -> String {
    let mut text = format!("{}: {}", habit.name, habit.english);
    let Some(share) = habit.followed else { return text + "\n  It never decides in these games." };
    let games = Some(habit.games);
    let followed = Shown::percent(share, habit.followed_error, games);
    let by_chance = Shown::percent(habit.by_chance, habit.by_chance_error, games);
    let followed = match followed.is_withheld() {
        true => format!("{:.0} of them", share * habit.positions as f64),
        false => format!("{followed} of them ({by_chance} by chance)"),
    };
    _ = write!(
        text,
        "\n  Decides in {}; followed in {followed}.\n  {}\n  {}",
        positions_from(habit.positions, games),
        cost("Following it", habit.cost, habit.cost_error, habit.cost_games),
        cost(
            "Not following it",
            habit.cost_otherwise,
            habit.cost_otherwise_error,
            habit.cost_otherwise_games
        ),
    );
    if let Some(worst) = &habit.worst {
        _ = write!(
            text,
            "\n  Worst: {} instead of {} lost {} in {}",
            worst.played, worst.best, worst.cost, worst.fen
        );
    }
    text
}
