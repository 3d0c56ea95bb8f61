//! Playing a game in order to show it.

use std::collections::HashMap;

use askama::Template;
use itertools::Itertools;

use super::listing::Listing;
use super::recording::Recording;
use super::trace::Trace;
use crate::microrts::arena::{Arena, Entrant, Event, EventLog, Material, NamedMap, Played, Rules};
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::plot::{Mark, PALETTE, Plot};
use crate::report::table::{Cell, Table, count};
use crate::table::abbreviated;

/// A report's games stop here, in number and in size, so that it stays quick to make and to open.
const MAX_GAMES: usize = 8;
const MAX_BYTES: usize = 7 << 20;

/// More points than a plot is wide would not show.
const MAX_POINTS: usize = 500;

pub(super) const MAX_NAME: usize = 32;

/// A game to play and record.
#[derive(Debug, Clone, Copy)]
pub struct Replay<'a> {
    pub map: &'a NamedMap,
    pub players: [&'a Entrant; 2],
    pub rules: Rules,
}

#[derive(Template)]
#[template(path = "replay.html")]
pub(super) struct Viewer {
    games: Vec<Shown>,
}

struct Shown {
    label: String,
    outcome: String,
    cycles: u32,
    sides: [Side; 2],
    data: String,
    /// The plot, as SVG.
    material: Option<String>,
    events: Table,
}

struct Side {
    name: String,
    listing: Option<Listing>,
}

impl Replay<'_> {
    /// The game's result, and a page that works offline to step through it.
    pub fn page(&self, arena: &Arena) -> Result<(Played, String), ReportError> {
        let (played, shown) = self.record(arena)?;
        let mut page = Page::new("MicroRTS replay", &shown.label);
        page.add(&Viewer { games: vec![shown] })?;
        Ok((played, page.render()?))
    }

    /// The game's result, and the XML trace that the Java engine would have saved.
    pub fn trace(&self, arena: &Arena) -> Result<(Played, String), ReportError> {
        let (map, players) = (&self.map.map, self.players.map(|entrant| &entrant.player));
        let mut trace = Trace::new(map, self.rules.table);
        let played = arena.watch(map, players, self.rules, |frame| trace.record(frame))?;
        Ok((played, trace.render()?))
    }

    /// Who won and when, as a sentence.
    pub fn outcome(&self, played: &Played) -> String {
        let cycles = count(played.outcome.cycles);
        let Some(side) = played.outcome.winner else { return format!("Drawn at cycle {cycles}.") };
        let forfeit =
            played.forfeit.as_ref().map(|it| format!(": {} {}", self.name(it.side), it.fault));
        let (name, forfeit) = (self.name(side), forfeit.unwrap_or_default());
        format!("{name} (player {side}) wins at cycle {cycles}{forfeit}.")
    }

    fn name(&self, side: usize) -> String {
        abbreviated(&self.players[side].name, MAX_NAME)
    }

    fn record(&self, arena: &Arena) -> Result<(Played, Shown), ReportError> {
        let (map, players) = (&self.map.map, self.players.map(|entrant| &entrant.player));
        let mut recording = Recording::new(map, self.rules.table);
        let mut log = EventLog::new(players.map(|it| it.script()), self.rules.table);
        let played = arena.watch(map, players, self.rules, |frame| {
            recording.record(frame);
            log.record(frame);
        })?;
        let side =
            |side| Side { name: self.name(side), listing: players[side].script().map(Listing::of) };
        let shown = Shown {
            label: format!("{} against {} on {}", self.name(0), self.name(1), self.map.name),
            outcome: self.outcome(&played),
            cycles: played.outcome.cycles,
            sides: [0, 1].map(side),
            data: serde_json::to_string(&recording).expect("a recording is plain numbers"),
            material: self.material(&log.timeline).to_svg()?,
            events: Table::new(["Cycle", "Event", "Cause"], log.events.iter().map(event_row)),
        };
        Ok((played, shown))
    }

    fn material(&self, timeline: &[Material]) -> Plot {
        let mut plot = Plot::new("Cycle", "Material");
        let thinned = timeline.iter().step_by(timeline.len().div_ceil(MAX_POINTS).max(1));
        let shown = thinned.chain(timeline.last());
        for side in 0..2 {
            let point = |it: &Material| (it.cycle.into(), [it.material_0, it.material_1][side]);
            let line = Mark::steps(&shown.clone().map(point).collect_vec());
            plot.series(&format!("Player {side}: {}", self.name(side)), PALETTE[side], [line]);
        }
        plot
    }
}

fn event_row(it @ Event { cycle, side, event, kind, x, y, .. }: &Event) -> [Cell; 3] {
    let what = format!("Player {side} {event} a {kind} at ({x}, {y})");
    [Cell::number(count(*cycle)), Cell::text(what), Cell::text(it.cause())]
}

/// Adds a viewer with the first few of `games`, on all maps, that the simulator can play.
/// A report never starts
/// Java: that is slow, and a Java bot need not play the same game twice.
pub(super) fn add_replays<'a>(
    page: &mut Page,
    games: impl Iterator<Item = Replay<'a>>,
) -> Result<(), ReportError> {
    let (arena, mut shown, mut bytes) = (Arena::default(), Vec::new(), 0);
    let native = games.filter(|game| game.players.iter().all(|it| it.player.is_native()));
    // Each map's first game comes before any map's second.
    let mut earlier = HashMap::new();
    let in_turn = native.sorted_by_cached_key(|game| {
        *earlier.entry(&game.map.name).and_modify(|it| *it += 1).or_insert(0)
    });
    for game in in_turn.take(MAX_GAMES) {
        let (_, game) = Replay { rules: on_simulator(game.rules), ..game }.record(&arena)?;
        bytes += game.data.len();
        if bytes > MAX_BYTES {
            break;
        }
        shown.push(game);
    }
    page.heading("Replays");
    page.text("For any other game, Java bots included, use “stratagem microrts replay”.");
    if shown.is_empty() { Ok(()) } else { page.add(&Viewer { games: shown }) }
}

pub(super) fn on_simulator(rules: Rules) -> Rules {
    Rules { backend: None, ..rules }
}
