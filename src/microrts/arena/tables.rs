//! A tournament's tables as files: CSV for pandas and spreadsheets, and LaTeX for papers.

use serde::Serialize;
use serde_json::json;

use super::{GameRecord, Standing, Tournament};
use crate::microrts::bridge::Fault;
use crate::table::{rows_to_csv, short_name, to_csv, to_latex};

/// A game with its map and players by name.
#[derive(Debug, Clone, Serialize)]
pub struct GameRow<'a> {
    pub round: u32,
    pub map: &'a str,
    pub p0: &'a str,
    pub p1: &'a str,
    /// -1 for a draw, as in the engine.
    pub winner: i8,
    pub cycles: u32,
    pub id_offset: u32,
    /// How the loser failed, if it did.
    pub forfeit: Option<Fault>,
}

impl Standing {
    /// The standings as the terminal and the page show them.
    pub const COLUMNS: [&str; 11] = [
        "Player",
        "Score",
        "Win rate",
        "95% interval",
        "Rating",
        "Nash",
        "W-D-L",
        "Distinct games",
        "Size",
        "Crashes",
        "Time-outs",
    ];

    /// Its cells under [`COLUMNS`](Self::COLUMNS); `None` where it has no such figure.
    pub fn cells(&self) -> [Option<String>; 11] {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        [
            Some(format!("{}. {}", self.rank, short_name(&self.name))),
            Some(format!("{:.3}", self.score)),
            Some(percent(self.win_rate)),
            Some(self.shown_interval()),
            self.rating.map(|rating| rating.to_string()),
            self.rating.and_then(|rating| rating.nash).map(percent),
            Some(self.record.to_string()),
            Some(self.independent_games.to_string()),
            self.instructions.map(|size| size.to_string()),
            Some(self.crashes.to_string()),
            Some(self.timeouts.to_string()),
        ]
    }

    /// As in `21 to 54%`.
    pub fn shown_interval(&self) -> String {
        format!("{:.0} to {:.0}%", 100.0 * self.interval.low, 100.0 * self.interval.high)
    }
}

impl Tournament {
    /// Each file's name and text.
    pub(super) fn tables(
        &self,
        games: &[GameRecord],
        standings: &[Standing],
    ) -> [(&'static str, String); 4] {
        [
            ("standings.csv", standings_csv(standings)),
            ("cross-table.csv", cross_table_csv(standings)),
            ("games.csv", games_csv(self.game_rows(games))),
            ("standings.tex", latex(standings)),
        ]
    }

    pub fn game_rows(&self, games: &[GameRecord]) -> Vec<GameRow<'_>> {
        let row = |game: &GameRecord| {
            let [p0, p1] = game.key.players.map(|at| self.lineup.get(at).name.as_str());
            GameRow {
                round: game.key.round,
                map: &self.maps[game.key.map].name,
                p0,
                p1,
                winner: game.winner.map_or(-1, |side| side as i8),
                cycles: game.cycles,
                id_offset: game.id_offset,
                forfeit: game.forfeit.as_ref().map(|forfeit| forfeit.fault),
            }
        };
        games.iter().map(row).collect()
    }
}

fn games_csv(games: Vec<GameRow>) -> String {
    let header = ["round", "map", "p0", "p1", "winner", "cycles", "id_offset", "forfeit"];
    let row = |game| {
        let game = json!(game);
        header.map(|key| game[key].clone())
    };
    to_csv(header, games.into_iter().map(row))
}

fn standings_csv(standings: &[Standing]) -> String {
    let columns = [
        ("rank", "/rank"),
        ("name", "/name"),
        ("score", "/score"),
        ("win_rate", "/win_rate"),
        ("win_rate_low", "/interval/low"),
        ("win_rate_high", "/interval/high"),
        ("rating", "/rating"),
        ("rating_low", "/rating_interval/low"),
        ("rating_high", "/rating_interval/high"),
        ("nash", "/nash"),
        ("games", "/games"),
        ("independent_games", "/independent_games"),
        ("wins", "/wins"),
        ("draws", "/draws"),
        ("losses", "/losses"),
        ("crashes", "/crashes"),
        ("timeouts", "/timeouts"),
        ("instructions", "/instructions"),
        ("player", "/player"),
    ];
    let row = |row: &Standing| {
        let row = json!(row);
        columns.iter().map(|(_, place)| json!(row.pointer(place))).collect()
    };
    rows_to_csv(columns.map(|(name, _)| name), standings.iter().map(row))
}

fn cross_table_csv(standings: &[Standing]) -> String {
    let rows = standings.iter().flat_map(|row| {
        row.opponents.iter().map(|it| {
            json!([
                row.name,
                it.name,
                it.record.wins,
                it.record.draws,
                it.record.losses,
                it.win_rate
            ])
        })
    });
    rows_to_csv(["name", "opponent", "wins", "draws", "losses", "win_rate"], rows)
}

/// The name, the size and the measures of strength, which is as much as a paper's page takes.
fn latex(standings: &[Standing]) -> String {
    const KEPT: [usize; 7] = [0, 8, 1, 2, 3, 4, 5];
    let rows = standings.iter().map(Standing::cells).map(|cells| KEPT.map(|at| cells[at].clone()));
    to_latex(&KEPT.map(|at| Standing::COLUMNS[at]), 1, rows)
}
