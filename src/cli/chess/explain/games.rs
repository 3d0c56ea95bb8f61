//! Annotated games, to a file or to stdout.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;
use stratagem::budget::Budget;
use stratagem::chess::explain::Annotator;
use stratagem::chess::input::{PartRead, Reader, Selection, ply};
use stratagem::chess::rules::{Position, RuleSet};
use stratagem::note;
use stratagem::output::OutputFile;
use stratagem::source::{FileError, MAX_FILE_BYTES};

use super::Args;
use crate::cli::context::{Context, to_stdout};

#[derive(Serialize)]
pub(super) struct Written {
    games: usize,
    file: PathBuf,
    part_read: Option<PartRead>,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {} games to {}", self.games, self.file.display())
    }
}

/// `out` itself, unless that is a folder or is named like one.
pub(super) fn path_for(out: &Path) -> PathBuf {
    let is_pgn = out.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
    let is_file = out.metadata().map_or(is_pgn, |it| !it.is_dir());
    if is_file { out.to_owned() } else { out.join("annotated.pgn") }
}

pub(super) fn save(args: &Args, rules: &RuleSet, out: &Path, budget: Budget) -> Result<Written> {
    let (mut reader, path) = (Reader::new(&args.games, budget), path_for(out));
    let mut file = OutputFile::create(&path)?;
    let games = annotate(args, rules, &mut reader, |game| {
        Ok(file.write_all(game).map_err(FileError::writing(&path))?)
    })?;
    ensure!(
        reader.part_read.is_none() || !path.is_file(),
        "{} was left as it was, since only a part of the games was annotated",
        path.display()
    );
    file.finish()?;
    Ok(Written { games, file: path, part_read: reader.part_read })
}

pub(super) fn print(args: &Args, rules: &RuleSet, context: &Context) -> Result<()> {
    let mut reader = Reader::new(&args.games, context.budget(args.time, None)?);
    if !context.json {
        reader.shows_progress = !io::stdout().is_terminal();
        return annotate(args, rules, &mut reader, to_stdout).map(drop);
    }
    let mut bytes = Vec::new();
    let games = annotate(args, rules, &mut reader, |game| {
        bytes.extend(game);
        let fits = bytes.len() as u64 <= MAX_FILE_BYTES;
        ensure!(
            fits,
            "the games are over the limit of {} MiB for --json; give --out",
            MAX_FILE_BYTES >> 20
        );
        Ok(())
    })?;
    let pgn = String::from_utf8_lossy(&bytes);
    if pgn.as_bytes() != bytes {
        note!("JSON cannot hold the letters of these games that are not UTF-8; --out keeps them.");
    }
    context.print(&json!({ "games": games, "pgn": pgn, "part_read": reader.part_read }), || "")
}

/// Gives the number of games.
fn annotate(
    args: &Args,
    rules: &RuleSet,
    reader: &mut Reader,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<usize> {
    let selection = args.games.selection(Selection { min_ply: 0, ..Selection::default() })?;
    let plies = selection.min_ply..=selection.max_ply.unwrap_or(u32::MAX);
    let (annotator, mut written) = (Annotator::new(rules), 0);
    reader.for_each_annotated_game(|game| {
        let takes = shakmaty::ByColor::new_with(|side| selection.takes_side(game, side));
        if !takes.white && !takes.black {
            return Ok(());
        }
        written += 1;
        let wanted =
            |position: &Position| takes[position.turn()] && plies.contains(&ply(position.chess()));
        write(&annotator.annotate(game, wanted))
    })?;
    ensure!(written > 0, "no game that was read passes the filters{}", reader.name_hint());
    Ok(written)
}
