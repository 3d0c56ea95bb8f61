//! The report of a synthesis.

use itertools::{Itertools, iproduct};

use super::Replay;
use super::listing::Listing;
use super::replay::{MAX_NAME, add_replays, on_simulator};
use super::tournament::record_cell;
use crate::microrts::arena::{Arena, Entrant, Player};
use crate::microrts::script::Script;
use crate::microrts::sim::Bot;
use crate::microrts::synth::{Against, Progress, SynthResult, SynthRun};
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::plot::{GREY, Mark, PALETTE, Plot};
use crate::report::table::{Cell, Table, count, percent, shortened};
use crate::runs::RunView;

const MAX_WEIGHTS: usize = 15;
/// The most games that are played to count what each statement does.
const MAX_COUNTED_GAMES: usize = 32;

pub fn page(view: &RunView) -> Result<Page, ReportError> {
    let mut run = SynthRun::load(view)?;
    // A run that was continued has gone past the result of its earlier end.
    let games = run.progress.last().map_or(0, |last| last.games);
    let result = run.result.take().filter(|result| result.games >= games);
    let maps = run.maps.iter().map(|map| &map.name).join(", ");
    let mut page = Page::new("MicroRTS synthesis", format!("A script for {maps}"));
    let script = match (&result, run.progress.last()) {
        (Some(result), _) => add_result(&mut page, result),
        (None, Some(latest)) => add_best_so_far(&mut page, latest),
        (None, None) => return Err(ReportError::NothingYet(view.path().to_owned())),
    };
    let found = Entrant { name: "The script".to_owned(), player: Player::Script(script.clone()) };
    let opponents = native_opponents(result.as_ref());
    let games = iproduct!(0..2, &opponents, &run.maps).map(|(side, opponent, map)| {
        let players = if side == 0 { [&found, opponent] } else { [opponent, &found] };
        (side, Replay { map, players, rules: on_simulator(run.rules) })
    });
    add_script(&mut page, script, &games.clone().take(MAX_COUNTED_GAMES).collect_vec())?;
    if let Some(result) = &result {
        if let Some(test) = &result.test {
            add_cross_table(&mut page, "Against each test opponent", &test.measured.opponents)?;
        }
        add_cross_table(&mut page, "Against each training opponent", &result.opponents)?;
    }
    add_replays(&mut page, games.map(|(_, game)| game))?;
    add_progress(&mut page, &run.progress)?;
    if let Some(result) = &result {
        add_sizes(&mut page, result)?;
    }
    add_model(&mut page, &run)?;
    Ok(page)
}

fn add_result<'a>(page: &mut Page, result: &'a SynthResult) -> &'a Script {
    if let Some(win_rate) = result.test_win_rate {
        page.fact("Test win rate", percent(win_rate));
    }
    if !result.opponents.is_empty() {
        page.fact("Win rate against training opponents", percent(result.win_rate));
        page.fact("Score", format!("{:.3}", result.score));
    }
    page.fact("Instructions", result.instructions);
    page.fact("Games played", count(result.games));
    page.text(result.sentences().join(" "));
    page.text(format!("The search stopped because {}.", result.stop_reason));
    &result.script
}

fn add_best_so_far<'a>(page: &mut Page, latest: &'a Progress) -> &'a Script {
    page.fact("Win rate in training", percent(latest.win_rate));
    page.fact("Instructions", latest.script.instructions());
    page.fact("Games played", count(latest.games));
    page.text("The search has not ended: this is its best script so far.");
    &latest.script
}

/// The run's opponents that the simulator has, or else the four rushes.
fn native_opponents(result: Option<&SynthResult>) -> Vec<Entrant> {
    let met = result.into_iter().flat_map(|result| &result.opponents);
    let native = met.filter(|opponent| opponent.player.is_native());
    let native = native.map(|it| Entrant { name: it.name.clone(), player: it.player.clone() });
    match native.collect_vec() {
        none if none.is_empty() => Bot::RUSHES.map(|bot| Player::Bot(bot).into()).into(),
        some => some,
    }
}

/// Each of `games` comes with the side that the script plays.
fn add_script(
    page: &mut Page,
    script: &Script,
    games: &[(usize, Replay)],
) -> Result<(), ReportError> {
    let (arena, mut actions) = (Arena::default(), vec![0; script.command_count()]);
    for (side, game) in games {
        let players = game.players.map(|entrant| &entrant.player);
        arena.watch(&game.map.map, players, game.rules, |frame| {
            let own = frame.issued.iter().filter(|order| order.side == *side);
            own.filter_map(|order| order.command).for_each(|command| actions[command] += 1);
        })?;
    }
    let opponents = games.iter().map(|(side, game)| &game.players[1 - side].name).unique();
    page.heading("The script");
    page.text(format!(
        "Beside each command is how often it acted in {} games against {}.",
        games.len(),
        opponents.map(|name| shortened(name, MAX_NAME)).join(", "),
    ));
    page.add(&Listing::of(script).in_english().with_actions(actions))
}

fn add_cross_table(page: &mut Page, title: &str, opponents: &[Against]) -> Result<(), ReportError> {
    page.heading(title);
    let rows = opponents.iter().map(|against| {
        [
            Cell::text(shortened(&against.name, MAX_NAME)),
            record_cell(Some(against.record)),
            Cell::number(percent(against.record.win_rate())),
            Cell::number(against.forfeits),
        ]
    });
    page.add(&Table::new(["Opponent", "Won–drawn–lost", "Win rate", "Forfeits"], rows))
}

fn add_progress(page: &mut Page, progress: &[Progress]) -> Result<(), ReportError> {
    let curve = |label, y: fn(&Progress) -> Option<f64>| {
        let points =
            progress.iter().filter_map(|now| Some((now.games as f64, y(now)?))).collect_vec();
        let mut plot = Plot::new("Games played", label);
        let end = Mark::Dots(points.last().copied().into_iter().collect());
        plot.draw(PALETTE[0], [Mark::steps(&points), end]);
        plot
    };
    page.heading("Progress");
    if progress.iter().any(|now| now.test_win_rate.is_some()) {
        let caption = "The best script against the test opponents, which the search never saw. \
                       Each point but the last is one game from each side of each map.";
        page.figure("learning-curve", caption, &curve("Test win rate", |now| now.test_win_rate))?;
    }
    let caption = "The best script's score against the training opponents of that moment. In \
                   self-play it falls as they grow stronger.";
    page.figure("progress", caption, &curve("Best score", |now| Some(now.score)))?;
    let sizes = curve("Instructions", |now| Some(now.script.instructions() as f64));
    page.figure("progress-size", "The size of the best script.", &sizes)
}

fn add_sizes(page: &mut Page, result: &SynthResult) -> Result<(), ReportError> {
    page.heading("Performance against size");
    let points = result.sizes.iter().map(|best| (best.instructions as f64, best.training_win_rate));
    let mut plot = Plot::new("Instructions", "Win rate in training");
    plot.draw(PALETTE[0], [Mark::Line(points.clone().collect()), Mark::Dots(points.collect())]);
    page.figure("size", "The best script of each size, against the training opponents.", &plot)?;
    let rows = result.sizes.iter().map(|best| {
        let win_rate = Cell::number(percent(best.training_win_rate));
        [Cell::number(best.instructions), win_rate, Cell::code(&best.script)]
    });
    page.add(&Table::new(["Size", "Win rate", "Script"], rows))
}

fn add_model(page: &mut Page, run: &SynthRun) -> Result<(), ReportError> {
    let Some((_, largest)) = run.weights.first() else { return Ok(()) };
    page.heading("What the linear model learnt");
    page.text("Its largest weights: how much a feature raises the odds that a script beats the one it was edited from.");
    let rows = run.weights.iter().take(MAX_WEIGHTS).map(|(feature, weight)| {
        [Cell::text(feature), Cell::bar(format!("{weight:+.3}"), weight / largest.abs())]
    });
    page.add(&Table::new(["Feature", "Weight"], rows))?;
    let errors = run.progress.iter().filter_map(|now| Some((now.games as f64, now.model_error?)));
    let (model, mean): (Vec<_>, Vec<_>) =
        errors.map(|(games, error)| ((games, error.model), (games, error.mean))).unzip();
    let mut plot = Plot::new("Games played", "Root mean square error");
    for (name, colour, points) in
        [("Always predicting the mean", GREY, mean), ("The linear model", PALETTE[0], model)]
    {
        let last = Mark::Dots(points.last().copied().into_iter().collect());
        plot.series(name, colour, [Mark::Line(points), last]);
    }
    page.figure("model-error", "The model's error on candidates that it had not yet seen.", &plot)
}
