//! What a game came down to: the units made and lost, and each side's material.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::microrts::script::Script;
use crate::microrts::sim::{Frame, Issued, Kind, Unit, UnitAction, UnitTable};

/// Give it each [`Frame`] of a game, on any backend.
#[derive(Debug, Clone, Default, Serialize)]
pub struct EventLog {
    pub events: Vec<Event>,
    /// At the start, at each change and at the end.
    pub timeline: Vec<Material>,
    #[serde(skip)]
    table: UnitTable,
    /// For each side, its [`Script::numbered_commands`].
    #[serde(skip)]
    statements: [Vec<(usize, String)>; 2],
    /// The players' units in the last frame.
    #[serde(skip)]
    units: Vec<Unit>,
    /// The actions under way in the order of issue, each with the cycle in which it ends.
    #[serde(skip)]
    orders: Vec<(Issued, u32)>,
}

/// A unit was made or lost.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Event {
    pub cycle: u32,
    pub event: Change,
    /// The unit's side, ID, type and place.
    pub side: usize,
    pub unit: u32,
    pub kind: Kind,
    pub x: u8,
    pub y: u8,
    /// The unit that made it or dealt the last blow.
    pub by_unit: Option<u32>,
    pub by_kind: Option<Kind>,
    /// The statement behind that, in the script of that unit's side; none for a bot.
    pub line: Option<usize>,
    pub statement: Option<String>,
    /// The statement that a lost unit was itself following.
    pub own_line: Option<usize>,
    pub own_statement: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Change {
    Made,
    Lost,
}

/// Each side's [`material`](crate::microrts::sim::Tally::material) from one cycle on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Material {
    pub cycle: u32,
    pub material_0: f64,
    pub material_1: f64,
}

impl Event {
    /// In words, as in "to a Light under line 3, attack(Light,closest)".
    pub fn cause(&self) -> String {
        let named = |lead, line: Option<usize>, statement: &Option<String>| {
            let both = line.zip(statement.as_ref());
            both.map(|(line, code)| format!("{lead} line {line}, {code}")).unwrap_or_default()
        };
        let link = if self.event == Change::Made { "by" } else { "to" };
        let kind = self.by_kind.map_or("unit".to_owned(), |kind| kind.to_string());
        format!(
            "{link} a {kind}{}{}",
            named(" under", self.line, &self.statement),
            named("; it was following", self.own_line, &self.own_statement)
        )
    }
}

impl EventLog {
    pub fn new(scripts: [Option<&Script>; 2], table: UnitTable) -> Self {
        let statements =
            scripts.map(|script| script.map(Script::numbered_commands).unwrap_or_default());
        Self { statements, table, ..Self::default() }
    }

    pub fn record(&mut self, &Frame { state, issued }: &Frame) {
        let units: Vec<Unit> =
            state.units.iter().filter(|it| it.owner.is_some()).copied().collect();
        let mut unseen: FxHashMap<_, _> = units.iter().map(|unit| (unit.id, unit)).collect();
        let orders = issued.iter().filter_map(|order| {
            let duration = self.table.duration(unseen.get(&order.unit)?.kind, order.action);
            Some((*order, state.time + duration))
        });
        let orders: Vec<_> = orders.collect();
        if !self.timeline.is_empty() {
            let lost = self.units.iter().filter(|unit| unseen.remove(&unit.id).is_none());
            let mut events: Vec<_> = lost.map(|unit| self.loss(unit, state.time)).collect();
            let made = units.iter().filter(|unit| unseen.contains_key(&unit.id));
            events.extend(made.map(|unit| self.birth(unit, state.time)));
            self.events.extend(events);
        }
        let is_replaced = |order: &Issued| issued.iter().any(|it| it.unit == order.unit);
        let is_alive = |order: &Issued| units.iter().any(|it| it.id == order.unit);
        self.orders.retain(|(it, end)| *end > state.time && !is_replaced(it) && is_alive(it));
        self.orders.extend(orders);
        self.units = units;
        let [material_0, material_1] = [0, 1].map(|side| state.material(side, self.table));
        self.extend_timeline(Material { cycle: state.time, material_0, material_1 });
    }

    /// The last point moves on while nothing changes.
    fn extend_timeline(&mut self, now: Material) {
        if let [.., before, last] = self.timeline[..]
            && (Material { cycle: before.cycle, ..last }) == before
        {
            self.timeline.pop();
        }
        self.timeline.push(now);
    }

    fn ending_by(&self, cycle: u32) -> impl Iterator<Item = &Issued> {
        self.orders.iter().filter(move |(_, end)| *end <= cycle).map(|(order, _)| order)
    }

    fn kind_of(&self, order: &Issued) -> Option<Kind> {
        self.units.iter().find(|unit| unit.id == order.unit).map(|unit| unit.kind)
    }

    fn birth(&self, unit: &Unit, cycle: u32) -> Event {
        let makes_it = |order: &&Issued| {
            matches!(order.action, UnitAction::Produce(..)) && order.target() == (unit.x, unit.y)
        };
        self.event(Change::Made, unit, cycle, self.ending_by(cycle).find(makes_it))
    }

    fn loss(&self, unit: &Unit, cycle: u32) -> Event {
        // A step takes longer than a blow, so if both end now, the step comes first.
        let is_step = |it: &&Issued| it.unit == unit.id && matches!(it.action, UnitAction::Move(_));
        let (x, y) = self.ending_by(cycle).find(is_step).map_or((unit.x, unit.y), Issued::target);
        let mut hit_points = unit.hit_points;
        let last_blow = self.ending_by(cycle).find(|order| {
            if order.action == (UnitAction::Attack { x, y }) {
                hit_points -= self.kind_of(order).map_or(0, |kind| self.table.stats(kind).damage);
            }
            hit_points <= 0
        });
        let own = self.orders.iter().rfind(|(order, _)| order.unit == unit.id);
        let (own_line, own_statement) = own.and_then(|(order, _)| self.statement(order)).unzip();
        Event { x, y, own_line, own_statement, ..self.event(Change::Lost, unit, cycle, last_blow) }
    }

    fn event(&self, event: Change, unit: &Unit, cycle: u32, cause: Option<&Issued>) -> Event {
        let (line, statement) = cause.and_then(|order| self.statement(order)).unzip();
        Event {
            cycle,
            event,
            side: unit.owner.unwrap_or_default(),
            unit: unit.id,
            kind: unit.kind,
            x: unit.x,
            y: unit.y,
            by_unit: cause.map(|order| order.unit),
            by_kind: cause.and_then(|order| self.kind_of(order)),
            line,
            statement,
            own_line: None,
            own_statement: None,
        }
    }

    fn statement(&self, order: &Issued) -> Option<(usize, String)> {
        self.statements[order.side].get(order.command?).cloned()
    }
}
