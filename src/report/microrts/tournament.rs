//! The report of a tournament.

use itertools::Itertools;
use serde_json::Value;

use super::Replay;
use super::listing::Listing;
use super::replay::{MAX_NAME, add_replays};
use crate::microrts::arena::{GameRecord, Record, Results, Standing, Tournament};
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::plot::{MAX_ROW_NAME, Mark, PALETTE, Plot};
use crate::report::table::{Cell, Table, count};
use crate::runs::RunView;
use crate::table::abbreviated;

/// Plots, columns and listings cover this many of the best players.
const MAX_PLAYERS: usize = 30;
const MAX_DOT_NAME: usize = 18;

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let (tournament, games) = Tournament::load(run)?;
    let standings = tournament.standings(&games);
    let maps = tournament.maps().iter().map(|map| map.name.as_str()).collect_vec();
    let place =
        if let [only] = maps[..] { only.to_owned() } else { format!("{} maps", maps.len()) };
    let mut page =
        Page::new("MicroRTS tournament", format!("{} players on {place}", standings.len()));
    page.fact("Games", count(games.len()));
    page.fact("Drawn", count(games.iter().filter(|game| game.winner.is_none()).count()));
    page.fact("Crashes", count(standings.iter().map(|row| row.crashes).sum::<u64>()));
    page.fact("Time-outs", count(standings.iter().map(|row| row.timeouts).sum::<u64>()));
    if let Some(warning) = shortfall(run, games.len())? {
        page.text(warning);
    }
    add_standings(&mut page, &standings)?;
    add_ratings(&mut page, &standings, !tournament.lineup().opponents.is_empty())?;
    page.heading("Cross-table");
    page.text("Wins, draws and losses of each row's player.");
    let names = standings.iter().take(MAX_PLAYERS).map(|row| row.name.as_str()).collect_vec();
    page.add(&cross_table(&standings, &names, |row| &row.opponents, record))?;
    if maps.len() > 1 {
        page.heading("Map scores");
        page.text("The SynProS score on each map, with the wins, draws and losses.");
        page.add(&cross_table(&standings, &maps, |row| &row.maps, score))?;
    }
    add_replays(&mut page, best_games(&tournament, &games, &standings))?;
    for row in standings.iter().take(MAX_PLAYERS) {
        if let Some(script) = row.player.script() {
            page.heading(format!("{}. {}", row.rank, abbreviated(&row.name, MAX_NAME)));
            page.add(&Listing::of(script).in_english())?;
        }
    }
    Ok(page)
}

/// What to say of a tournament that has not played all its games.
fn shortfall(run: &RunView, games: usize) -> Result<Option<String>, ReportError> {
    let scheduled = run.result::<Value>()?.and_then(|result| result["scheduled"].as_u64());
    let stopped = |of| {
        format!(
            "This tournament is unfinished: it stopped after {}{of} games. Its command, with this \
             folder as --out, plays the rest.",
            count(games)
        )
    };
    Ok(match scheduled {
        _ if run.is_running() => {
            Some("The tournament is still running: these are its games so far.".to_owned())
        }
        Some(all) if all == games as u64 => None,
        Some(all) if all > games as u64 => Some(stopped(format!(" of {}", count(all)))),
        _ => Some(stopped(String::new())),
    })
}

fn add_standings(page: &mut Page, standings: &[Standing]) -> Result<(), ReportError> {
    page.heading("Standings");
    let row = |row: &Standing| {
        let [name, score, figures @ ..] = row.cells();
        let start =
            [Cell::text(name.unwrap_or_default()), Cell::bar(score.unwrap_or_default(), row.score)];
        start.into_iter().chain(figures.map(Cell::maybe))
    };
    page.add(&Table::new(Standing::COLUMNS, standings.iter().map(row)))?;
    let mut rates = Plot::new("Win rate", "");
    for row in standings.iter().take(MAX_PLAYERS) {
        rates.estimate(
            &abbreviated(&row.name, MAX_ROW_NAME),
            row.win_rate,
            (row.interval.low, row.interval.high),
        );
    }
    page.figure(
        "win-rates",
        "Win rates with 95% intervals, in which identical games count once. A draw counts half.",
        &rates,
    )?;
    let scripts = standings.iter().filter_map(|row| Some((row.instructions?, row)));
    let dots = scripts.into_group_map_by(|(size, row)| (*size, row.win_rate.to_bits()));
    let mut sizes = Plot::new("Instructions", "Win rate");
    if dots.values().flatten().count() > 1 {
        for (_, rows) in dots.iter().sorted_by_key(|(place, _)| *place) {
            let (size, row) = rows[0];
            let point = (size as f64, row.win_rate);
            let name = match rows.len() - 1 {
                0 => abbreviated(&row.name, MAX_DOT_NAME),
                more => format!("{} +{more}", abbreviated(&row.name, MAX_DOT_NAME)),
            };
            sizes.draw(PALETTE[0], [Mark::Dots(vec![point])]);
            sizes.label(point, name, row.rank);
        }
    }
    let caption = "Performance against size, one dot for each script. Where names would overlap, \
                   the better script's is shown.";
    page.figure("size", caption, &sizes)
}

fn add_ratings(
    page: &mut Page,
    standings: &[Standing],
    is_gauntlet: bool,
) -> Result<(), ReportError> {
    let rated = standings.iter().filter_map(|row| Some((&row.name, row.rating?)));
    let rated = rated.sorted_by(|a, b| b.1.rating.total_cmp(&a.1.rating)).collect_vec();
    if rated.is_empty() {
        return Ok(());
    }
    page.heading("Ratings");
    let sides =
        if is_gauntlet { " The players have one mixture, and the opponents another." } else { "" };
    page.text(format!(
        "Bradley–Terry ratings on the Elo scale, whose mean is 0, with 95% margins. “Nash” is a player's share \
         of the mixture that does best against its worst opponent.{sides}"
    ));
    let mut plot = Plot::new("Rating", "");
    for (name, it) in rated.iter().take(MAX_PLAYERS) {
        let ends = (it.rating_interval.low, it.rating_interval.high);
        plot.estimate(&abbreviated(name, MAX_ROW_NAME), it.rating, ends);
    }
    page.figure("ratings", "Ratings with 95% intervals.", &plot)
}

fn cross_table(
    standings: &[Standing],
    columns: &[&str],
    results: impl Fn(&Standing) -> &Vec<Results>,
    show: fn(&Results) -> String,
) -> Table {
    let row = |row: &Standing| {
        let cells = columns.iter().map(|name| {
            let found = results(row).iter().find(|it| it.name == *name);
            Cell::heat(found.map(|it| (show(it), 2.0 * it.win_rate - 1.0)))
        });
        [Cell::text(abbreviated(&row.name, MAX_NAME))].into_iter().chain(cells).collect_vec()
    };
    let header = [""].iter().chain(columns).map(|name| abbreviated(name, MAX_NAME));
    Table::new(header, standings.iter().map(row))
}

fn record(results: &Results) -> String {
    tally(results.record)
}

fn score(results: &Results) -> String {
    format!("{:.3} ({})", results.score, tally(results.record))
}

fn tally(Record { wins, draws, losses }: Record) -> String {
    format!("{wins}–{draws}–{losses}")
}

/// A record, tinted by its win rate.
pub(super) fn record_cell(record: Option<Record>) -> Cell {
    Cell::heat(record.map(|record| (tally(record), 2.0 * record.win_rate() - 1.0)))
}

/// One game of each pair on each map, from the first round: those with a script first, then those of the best players.
fn best_games<'a>(
    tournament: &'a Tournament,
    games: &[GameRecord],
    standings: &[Standing],
) -> impl Iterator<Item = Replay<'a>> {
    let lineup = tournament.lineup();
    let place = |name: &String| standings.iter().position(|row| row.name == *name);
    let places = lineup.all().map(|entrant| place(&entrant.name)).collect_vec();
    let keys = games.iter().map(|game| game.key).filter(|key| key.round == 0).sorted();
    let keys = keys.unique_by(|key| (key.map, key.players.into_iter().sorted().collect_vec()));
    let in_order = keys.sorted_by_cached_key(|key| {
        let no_script = key.players.iter().all(|&at| lineup.get(at).player.script().is_none());
        (no_script, key.players.iter().map(|&at| places[at]).sorted().collect_vec())
    });
    in_order.map(|key| Replay {
        map: &tournament.maps()[key.map],
        players: key.players.map(|at| lineup.get(at)),
        rules: tournament.rules(),
    })
}
