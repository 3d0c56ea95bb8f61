//! Games listed in a JSON Lines file.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};
use serde_json::Value;

use super::batch_line::Line;
use super::{Arena, ArenaError, Entrant, NamedMap, Rules};
use crate::source::Source;

/// One game to play.
#[derive(Debug, Clone)]
pub struct Fixture {
    /// The line's `id`, or else its number.
    pub id: Value,
    pub map: Arc<NamedMap>,
    pub players: [Arc<Entrant>; 2],
    pub rules: Rules,
}

#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub fixtures: Vec<Fixture>,
    /// The lines' keys that play no part in a game, such as its recorded result.
    pub unused_keys: BTreeSet<String>,
}

/// Reads a batch's lines. What a line leaves out comes from here.
#[derive(Debug, Clone, Copy)]
pub struct BatchReader<'a> {
    pub rules: Rules,
    pub map: Option<&'a str>,
    /// As for [`NamedMap::find`].
    pub maps_folder: Option<&'a Path>,
}

impl BatchReader<'_> {
    /// Reads every line and checks its map and players, so that no game is played in vain.
    pub fn read(&self, source: &Source, arena: &Arena) -> Result<Batch, ArenaError> {
        let (mut maps, mut players) = (HashMap::new(), HashMap::new());
        let Batch { mut fixtures, mut unused_keys } = Batch::default();
        let lines = (1usize..).zip(source.text().lines());
        for (number, text) in lines.filter(|(_, text)| !text.trim().is_empty()) {
            let line = Line::parse(source, text, &mut unused_keys)?;
            let located = |cause| {
                let (file, cause) = (source.name().to_owned(), Box::new(cause));
                ArenaError::AtLine { file, line: number, cause }
            };
            let Some(map) = line.map.as_deref().or(self.map) else {
                let remedy = "add `map` to the line, or give --map";
                return Err(source
                    .error(source.span_of(text), "this game has no map", remedy)
                    .into());
            };
            let map = cached(&mut maps, map, |map| NamedMap::find(map, self.maps_folder));
            let mut player = |given| {
                let checked =
                    |entrant: Entrant| arena.check(&entrant.player, self.rules).map(|()| entrant);
                cached(&mut players, given, |given| Entrant::find(given).and_then(checked))
            };
            fixtures.push(Fixture {
                id: line.id.unwrap_or(number.into()),
                map: map.map_err(located)?,
                players: [player(&line.p0).map_err(located)?, player(&line.p1).map_err(located)?],
                rules: Rules {
                    table: line.utt.unwrap_or(self.rules.table),
                    max_cycles: line.max_cycles.or(self.rules.max_cycles),
                    id_offset: line.id_offset.unwrap_or(self.rules.id_offset),
                    ..self.rules
                },
            });
        }
        if fixtures.is_empty() {
            return Err(source.error(0..0, "this file lists no game", Line::EXAMPLE).into());
        }
        Ok(Batch { fixtures, unused_keys })
    }
}

fn cached<T>(
    known: &mut HashMap<String, Arc<T>>,
    key: &str,
    find: impl FnOnce(&str) -> Result<T, ArenaError>,
) -> Result<Arc<T>, ArenaError> {
    if !known.contains_key(key) {
        known.insert(key.to_owned(), find(key)?.into());
    }
    Ok(known[key].clone())
}

/// How long results gather. Waking a thread and writing for each would cost a third of a small game.
const DELIVERY_PERIOD: Duration = Duration::from_millis(20);

/// Does `work` on all cores, and gives `deliver` the results in the order of `items`, several at
/// a time. It stops at the first error.
pub fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(Vec<(&T, R)>) -> Result<(), E>,
) -> Result<(), E> {
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let (working, finished) = mpsc::channel::<()>();
        let work = &work;
        // Sending fails, and so the work ends, once this thread has stopped listening.
        let send = move |(index, item)| sender.send((index, work(item))).ok();
        scope.spawn(move || {
            items.iter().enumerate().par_bridge().try_for_each(send);
            drop(working);
        });
        let (mut next, mut early) = (0, BTreeMap::new());
        loop {
            let is_last = finished.recv_timeout(DELIVERY_PERIOD) != Err(RecvTimeoutError::Timeout);
            early.extend(results.try_iter());
            let ready =
                (next..).map_while(|at| early.remove(&at).map(|result| (&items[at], result)));
            let ready: Vec<_> = ready.collect();
            next += ready.len();
            deliver(ready)?;
            if is_last {
                return Ok(());
            }
        }
    })
}
