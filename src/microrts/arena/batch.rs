//! Games listed in JSON Lines: a file that is checked whole, or a stream that is answered as it comes.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;
use serde_json::Value;

use super::batch_line::Line;
use super::{Arena, ArenaError, Entrant, Fixture, GameOptions, NamedMap, Rules};
use crate::note;
use crate::source::{FileError, Source};

const STREAM: &str = "stdin";
const MAX_LINE_BYTES: u32 = 1 << 20;

/// A stream may name new players without end.
const MAX_KNOWN_PLAYERS: usize = 10_000;

/// Reads a batch's lines. What a line leaves out comes from the options.
#[derive(Debug)]
pub struct BatchReader<'a> {
    options: &'a GameOptions,
    rules: Rules,
    arena: &'a Arena,
    is_stream: bool,
    maps: HashMap<String, Arc<NamedMap>>,
    players: HashMap<String, Arc<Entrant>>,
    /// The lines' keys that play no part in a game, such as its recorded result.
    unused_keys: BTreeSet<String>,
}

/// A line of a stream that gives no game.
#[derive(Debug)]
pub struct BadLine {
    /// The line's `id` if that can be read, or else its number.
    pub id: Value,
    pub error: Box<ArenaError>,
}

impl<'a> BatchReader<'a> {
    pub fn new(options: &'a GameOptions, arena: &'a Arena) -> Result<Self, ArenaError> {
        if options.map.len() > 1 {
            return Err(ArenaError::SeveralMaps);
        }
        let (maps, players, unused_keys) = Default::default();
        let rules = options.rules()?;
        Ok(Self { options, rules, arena, is_stream: false, maps, players, unused_keys })
    }

    /// Reads every line and checks its map and players, so that no game is played in vain.
    pub fn read(mut self, source: &Source) -> Result<Vec<Fixture>, ArenaError> {
        let lines = (1..).zip(source.text().lines()).filter(|(_, text)| !text.trim().is_empty());
        let fixtures: Vec<_> =
            lines.map(|(at, text)| self.fixture(source, text, at)).try_collect()?;
        if fixtures.is_empty() {
            return Err(source.error(0..0, "this file lists no game", Line::EXAMPLE).into());
        }
        self.note_unused_keys(source.name());
        Ok(fixtures)
    }

    /// Gives something for each line of `input` that is not empty, as soon as the line has come.
    pub fn stream(
        mut self,
        input: impl Read + Send + 'a,
    ) -> impl Iterator<Item = Result<Fixture, BadLine>> + Send + 'a {
        self.is_stream = true;
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let mut input = BufReader::new(decoded);
        let lines = std::iter::from_fn(move || next_line(&mut input).transpose());
        let lines = lines.take_while_inclusive(Result::is_ok);
        (1..).zip(lines).filter_map(move |(number, line)| match line {
            Ok(Some(text)) => self.streamed(&Source::new(STREAM, &text), number),
            Ok(None) => {
                let error = ArenaError::OverLimit { what: "bytes in a line", most: MAX_LINE_BYTES };
                Some(Err(BadLine { id: number.into(), error: error.into() }))
            }
            Err(cause) => {
                let error = FileError::reading(Path::new(STREAM))(cause);
                Some(Err(BadLine { id: number.into(), error: Box::new(error.into()) }))
            }
        })
    }

    fn streamed(&mut self, line: &Source, number: usize) -> Option<Result<Fixture, BadLine>> {
        let text = Some(line.text().trim_end()).filter(|text| !text.is_empty())?;
        let unused = self.unused_keys.len();
        let fixture = self.fixture(line, text, number);
        if self.unused_keys.len() > unused {
            self.note_unused_keys(STREAM);
        }
        if self.players.len() > MAX_KNOWN_PLAYERS {
            self.players.clear();
        }
        Some(fixture.map_err(|error| {
            let id = text.parse().ok().and_then(|it: Value| it.get("id").cloned());
            let error = match error {
                ArenaError::Input(fault) => fault.on_line(number).into(),
                other => other,
            };
            let id = id.filter(|id| !id.is_null()).unwrap_or(number.into());
            BadLine { id, error: error.into() }
        }))
    }

    fn note_unused_keys(&self, name: &str) {
        if !self.unused_keys.is_empty() {
            let keys = self.unused_keys.iter().join(", ");
            note!("These keys of {name} have no effect on the games: {keys}");
        }
    }

    /// `text` is a line of `source`.
    fn fixture(
        &mut self,
        source: &Source,
        text: &str,
        number: usize,
    ) -> Result<Fixture, ArenaError> {
        let line = Line::parse(source, text, &mut self.unused_keys)?;
        let fault = |problem, remedy| source.error(source.span_of(text), problem, remedy).into();
        let Some(map) = line.map.as_ref().or(self.options.map.first()) else {
            return Err(fault("this game has no map", "add `map` to the line, or give --map"));
        };
        let is_stdin = |given: &String| given == "-" || given.ends_with("=-");
        if self.is_stream && [&line.p0, &line.p1].into_iter().any(is_stdin) {
            return Err(fault("stdin holds the games, and so no player", "give the script's text"));
        }
        let located = |cause| {
            let (file, cause) = (source.name().to_owned(), Box::new(cause));
            ArenaError::AtLine { file, line: number, cause }
        };
        Ok(Fixture {
            id: line.id.unwrap_or(number.into()),
            map: self.map(map).map_err(located)?,
            players: [
                self.player(&line.p0).map_err(located)?,
                self.player(&line.p1).map_err(located)?,
            ],
            rules: Rules {
                table: line.utt.unwrap_or(self.rules.table),
                max_cycles: line.max_cycles.or(self.rules.max_cycles),
                id_offset: line.id_offset.unwrap_or_default(),
                ..self.rules
            },
        })
    }

    fn map(&mut self, given: &str) -> Result<Arc<NamedMap>, ArenaError> {
        if !self.maps.contains_key(given) {
            let map = NamedMap::find(given, self.options.maps.as_deref())?;
            self.maps.insert(given.to_owned(), map.into());
        }
        Ok(self.maps[given].clone())
    }

    fn player(&mut self, given: &str) -> Result<Arc<Entrant>, ArenaError> {
        if let Some(known) = self.players.get(given) {
            return Ok(known.clone());
        }
        let (entrant, file) = Entrant::find_with_file(given)?;
        self.arena.check(&entrant.player, self.rules)?;
        let entrant = Arc::new(entrant);
        // Whoever writes the stream may rewrite a script's file between two lines.
        if !self.is_stream || file.is_none() {
            self.players.insert(given.to_owned(), entrant.clone());
        }
        Ok(entrant)
    }
}

/// `None` at the end, and `Some(None)` for a line that is too long.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Option<String>>> {
    let mut bytes = Vec::new();
    input.take(u64::from(MAX_LINE_BYTES) + 1).read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_LINE_BYTES as usize && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Some(None));
    }
    Ok((!bytes.is_empty()).then(|| Some(String::from_utf8_lossy(&bytes).into_owned())))
}
