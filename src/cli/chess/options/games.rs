//! Where examples come from, and which are taken.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;
use stratagem::chess::input::{
    Counts, Example, Game, Puzzle, Sampler, Selection, Skipped, Split, read_puzzles,
};
use stratagem::runs::fingerprint;

use crate::cli::context::bad_usage;

/// Further skipped games are only counted.
const MAX_WARNINGS: u64 = 20;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Examples")]
pub struct GameOptions {
    /// PGN files, plain or compressed (- is stdin), or .epd files whose records have `sm` or `bm`
    #[arg(long, num_args = 1.., value_name = "FILE")]
    pub games: Vec<PathBuf>,
    /// Lichess puzzle CSV files; each puzzle's first solving move is an example
    #[arg(
        long,
        num_args = 1..,
        value_name = "FILE",
        conflicts_with_all = ["games", "min_elo", "max_elo", "player", "min_ply", "max_ply", "per_game"]
    )]
    pub puzzles: Vec<PathBuf>,
    /// Take only moves by players rated at least this
    #[arg(long, value_name = "ELO")]
    min_elo: Option<u32>,
    /// Take only moves by players rated at most this
    #[arg(long, value_name = "ELO")]
    max_elo: Option<u32>,
    /// Take only this player's moves (the whole name, in any letter case)
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// The first ply to take, counting from 0 [default: 14; for EPD, 0]
    #[arg(long, value_name = "PLY")]
    min_ply: Option<u32>,
    /// The last ply to take
    #[arg(long, value_name = "PLY")]
    max_ply: Option<u32>,
    /// Random positions to take from each game, or `all` [default: 1; to learn, 20]
    #[arg(long, value_name = "N", value_parser = parse_per_game)]
    per_game: Option<NonZeroUsize>,
    /// Keep at most this many examples, drawn from the whole input [default: all; to learn, 100000]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
    /// Use one side of a fixed split by game
    #[arg(long)]
    split: Option<Split>,
    /// Stop at the first game or puzzle that cannot be read, instead of skipping it
    #[arg(long)]
    strict: bool,
    /// Seeds every random choice
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

fn parse_per_game(text: &str) -> Result<NonZeroUsize, &'static str> {
    match text {
        "all" => Ok(NonZeroUsize::MAX),
        _ => text.parse().map_err(|_| "give a number above 0, or `all`"),
    }
}

impl GameOptions {
    pub fn is_given(&self) -> bool {
        !self.games.is_empty() || !self.puzzles.is_empty()
    }

    /// The options given, with the command's `defaults` for the rest.
    pub fn selection(&self, defaults: Selection) -> Result<Selection> {
        let all_epd = !self.games.is_empty() && self.games.iter().all(|path| Sampler::is_epd(path));
        let first_ply = if all_epd || !self.puzzles.is_empty() { 0 } else { defaults.min_ply };
        let selection = Selection {
            min_elo: self.min_elo,
            max_elo: self.max_elo,
            player: self.player.clone().or(defaults.player),
            min_ply: self.min_ply.unwrap_or(first_ply),
            max_ply: self.max_ply,
            per_game: self.per_game.map(NonZeroUsize::get).or(defaults.per_game),
            positions: self.positions.map(NonZeroUsize::get).or(defaults.positions),
            split: self.split,
            seed: self.seed,
        };
        for (what, min, max) in [
            ("elo", selection.min_elo.unwrap_or(0), selection.max_elo),
            ("ply", selection.min_ply, selection.max_ply),
        ] {
            if let Some(max) = max.filter(|max| *max < min) {
                return Err(bad_usage(format!("--max-{what} {max} is below --min-{what} {min}")));
            }
        }
        Ok(selection)
    }

    /// Streams the games of the files given, and says which are skipped. A puzzle is a game of one move.
    pub fn for_each_game(
        &self,
        mut visit: impl FnMut(Result<&Game, &Skipped>) -> Result<()>,
    ) -> Result<()> {
        if !self.is_given() {
            return Err(bad_usage("give --games FILE or --puzzles FILE"));
        }
        let mut skipped = 0;
        let mut take = |game: Result<Game, Skipped>| {
            self.warn(game.as_ref().err(), &mut skipped)?;
            visit(game.as_ref())
        };
        for path in &self.games {
            Sampler::games_in(path)?.try_for_each(|game| take(game?))?;
        }
        for path in &self.puzzles {
            read_puzzles(path)?.try_for_each(|puzzle| take(puzzle?.map(Puzzle::into_game)))?;
        }
        Ok(())
    }

    /// Streams the examples of the files given.
    pub fn for_each_example(
        &self,
        selection: &Selection,
        mut visit: impl FnMut(Example) -> Result<()>,
    ) -> Result<Counts> {
        let mut sampler = Sampler::new(selection);
        self.for_each_game(|game| sampler.add(game).into_iter().try_for_each(&mut visit))?;
        let (rest, counts) = sampler.finish();
        rest.into_iter().try_for_each(visit)?;
        Ok(counts)
    }

    /// All the examples, of which there must be some.
    pub fn examples(&self, selection: &Selection) -> Result<(Vec<Example>, Counts)> {
        let mut examples = Vec::new();
        let counts = self.for_each_example(selection, |example| {
            examples.push(example);
            Ok(())
        })?;
        if examples.is_empty() {
            bail!("{}", why_none(selection, counts));
        }
        Ok((examples, counts))
    }

    /// The two-move puzzles, which are the examples for a theme.
    pub fn two_move_puzzles(&self, selection: &Selection) -> Result<Vec<Puzzle>> {
        let (mut puzzles, mut skipped) = (Vec::new(), 0);
        for path in &self.puzzles {
            for puzzle in read_puzzles(path)? {
                let puzzle = puzzle?;
                self.warn(puzzle.as_ref().err(), &mut skipped)?;
                puzzles.extend(puzzle.ok().filter(|puzzle| puzzle.length == 2));
            }
        }
        Ok(selection.sample_puzzles(puzzles))
    }

    fn warn(&self, skipped: Option<&Skipped>, so_far: &mut u64) -> Result<()> {
        let Some(skipped) = skipped else { return Ok(()) };
        if self.strict {
            bail!("{skipped}");
        }
        *so_far += 1;
        match *so_far {
            ..=MAX_WARNINGS => eprintln!("skipped {skipped}"),
            count if count == MAX_WARNINGS + 1 => {
                eprintln!("further skipped games are only counted")
            }
            _ => {}
        }
        Ok(())
    }
}

/// Says which filters left no example.
pub fn why_none(selection: &Selection, Counts { games, skipped, .. }: Counts) -> String {
    let filters = [
        selection.player.as_ref().map(|name| format!("--player {name:?}")),
        selection.min_elo.map(|elo| format!("--min-elo {elo}")),
        selection.max_elo.map(|elo| format!("--max-elo {elo}")),
        Some(format!("--min-ply {}", selection.min_ply)),
        selection.max_ply.map(|ply| format!("--max-ply {ply}")),
        selection.split.map(|_| "--split".to_owned()),
    ];
    let filters = filters.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!(
        "no examples: {games} games were read and {skipped} skipped, and no move passes {filters}"
    )
}

/// Stands for examples in a run's settings, wherever they were read from.
pub fn fingerprint_of(examples: &[impl Display]) -> String {
    fingerprint(examples.iter().join("\n"))
}
