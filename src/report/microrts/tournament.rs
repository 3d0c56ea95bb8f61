//! The report of a tournament.

use itertools::Itertools;

use super::Replay;
use super::listing::Listing;
use super::replay::{MAX_NAME, add_replays};
use crate::microrts::arena::{GameRecord, Record, Results, Standing, Tournament};
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::plot::{Mark, PALETTE, Plot};
use crate::report::table::{Cell, Table, count, percent, shortened};
use crate::runs::RunView;

/// Plots, columns and listings cover this many of the best players.
const MAX_PLAYERS: usize = 30;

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
    if run.is_running() {
        page.text("The tournament is still running: these are its games so far.");
    }
    add_standings(&mut page, &standings)?;
    page.heading("Cross-table");
    page.text("Wins, draws and losses of each row's player.");
    let names = standings.iter().take(MAX_PLAYERS).map(|row| row.name.as_str()).collect_vec();
    page.add(&cross_table(&standings, &names, |row| &row.opponents))?;
    if maps.len() > 1 {
        page.add(&cross_table(&standings, &maps, |row| &row.maps))?;
    }
    add_replays(&mut page, best_games(&tournament, &games, &standings))?;
    for row in standings.iter().take(MAX_PLAYERS) {
        if let Some(script) = row.player.script() {
            page.heading(format!("{}. {}", row.rank, shortened(&row.name, MAX_NAME)));
            page.add(&Listing::of(script).in_english())?;
        }
    }
    Ok(page)
}

fn add_standings(page: &mut Page, standings: &[Standing]) -> Result<(), ReportError> {
    page.heading("Standings");
    let header = [
        "Player",
        "Score",
        "Win rate",
        "95% interval",
        "Won–drawn–lost",
        "Distinct games",
        "Instructions",
        "Crashes",
        "Time-outs",
    ];
    let row = |row: &Standing| {
        [
            Cell::text(format!("{}. {}", row.rank, shortened(&row.name, MAX_NAME))),
            Cell::bar(format!("{:.3}", row.score), row.score),
            Cell::number(percent(row.win_rate)),
            Cell::number(format!(
                "{} to {}",
                percent(row.interval.low),
                percent(row.interval.high)
            )),
            Cell::number(tally(row.record)),
            Cell::number(row.independent_games),
            Cell::maybe(row.instructions),
            Cell::number(row.crashes),
            Cell::number(row.timeouts),
        ]
    };
    page.add(&Table::new(header, standings.iter().map(row)))?;
    let mut rates = Plot::new("Win rate", "");
    for row in standings.iter().take(MAX_PLAYERS) {
        rates.estimate(&row.name, row.win_rate, (row.interval.low, row.interval.high));
    }
    page.figure(
        "win-rates",
        "Win rates with 95% intervals, in which identical games count once. A draw counts half.",
        &rates,
    )?;
    let scripts = standings.iter().filter_map(|row| Some((row.instructions? as f64, row.win_rate)));
    let (scripts, mut sizes) = (scripts.collect_vec(), Plot::new("Instructions", "Win rate"));
    sizes.draw(PALETTE[0], (scripts.len() > 1).then_some(Mark::Dots(scripts)));
    page.figure("size", "Performance against size, one dot for each script.", &sizes)
}

fn cross_table(
    standings: &[Standing],
    columns: &[&str],
    results: impl Fn(&Standing) -> &Vec<Results>,
) -> Table {
    let row = |row: &Standing| {
        let cells = columns.iter().map(|name| {
            record_cell(results(row).iter().find(|it| it.name == *name).map(|it| it.record))
        });
        [Cell::text(shortened(&row.name, MAX_NAME))].into_iter().chain(cells).collect_vec()
    };
    let header = [""].iter().chain(columns).map(|name| shortened(name, MAX_NAME));
    Table::new(header, standings.iter().map(row))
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
