//! A game in the engine's own XML format, which `rts.Trace` loads and its visualiser shows.

use std::fmt::Write;

use askama::Template;
use strum::VariantArray;

use crate::microrts::sim::{Frame, Kind, Map, UnitAction, UnitTable};

/// The engine's default for a time that a unit type does not set.
const DEFAULT_TIME: u32 = 10;

#[derive(Template)]
#[template(path = "trace.xml")]
pub(super) struct Trace<'a> {
    map: &'a Map,
    table: UnitTable,
    entries: String,
}

impl<'a> Trace<'a> {
    pub fn new(map: &'a Map, table: UnitTable) -> Self {
        Self { map, table, entries: String::new() }
    }

    /// Saves what the players asked for: the engine cancels clashing actions again as it replays.
    pub fn record(&mut self, frame: &Frame) {
        let (time, board) = (frame.state.time, self.map.xml_at(frame.state));
        _ = writeln!(self.entries, "<rts.TraceEntry time=\"{time}\">\n{board}<actions>");
        for order in frame.issued {
            let (unit, kind) = (order.unit, action_type(order.requested));
            let details = match order.requested {
                UnitAction::Wait(cycles) => format!("parameter=\"{cycles}\""),
                UnitAction::Move(way) | UnitAction::Harvest(way) | UnitAction::Return(way) => {
                    format!("parameter=\"{}\"", way as u8)
                }
                UnitAction::Produce(way, product) => {
                    format!("parameter=\"{}\" unitType=\"{product}\"", way as u8)
                }
                UnitAction::Attack { x, y } => format!("x=\"{x}\" y=\"{y}\""),
            };
            let action = format!("<UnitAction type=\"{kind}\" {details}/>");
            _ = writeln!(self.entries, "  <action unitID=\"{unit}\">{action}</action>");
        }
        self.entries += "</actions>\n</rts.TraceEntry>\n";
    }

    /// Whether the type moves and attacks, its times to attack and to harvest, and how far it sees.
    fn traits_of(&self, kind: Kind) -> (bool, u32, u32, u32) {
        let moves = !matches!(kind, Kind::Resource | Kind::Base | Kind::Barracks);
        let time =
            |able, action| if able { self.table.duration(kind, action) } else { DEFAULT_TIME };
        let harvest = UnitAction::Harvest(crate::microrts::script::Direction::Up);
        let sight = match kind {
            Kind::Resource => 0,
            Kind::Light | Kind::Heavy => 2,
            Kind::Barracks | Kind::Worker | Kind::Ranged => 3,
            Kind::Base => 5,
        };
        let attack = UnitAction::Attack { x: 0, y: 0 };
        (moves, time(moves, attack), time(kind == Kind::Worker, harvest), sight)
    }
}

/// The engine's number for a kind of action.
pub(super) fn action_type(action: UnitAction) -> u8 {
    match action {
        UnitAction::Wait(_) => 0,
        UnitAction::Move(_) => 1,
        UnitAction::Harvest(_) => 2,
        UnitAction::Return(_) => 3,
        UnitAction::Produce(..) => 4,
        UnitAction::Attack { .. } => 5,
    }
}
