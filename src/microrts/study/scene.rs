//! The game states that tasks show.

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::microrts::script::{Direction, Script};
use crate::microrts::sim::{Bot, Game, Kind, Map, Simulator, State, Unit, UnitAction, UnitTable};
use crate::microrts::synpros::Program;
use crate::seed::Random;

/// The cycles between a task's state and its choices: three steps, and less than any production.
pub const HORIZON: u32 = 30;

/// A unit as it is drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub kind: Kind,
    pub owner: Option<usize>,
    pub x: u8,
    pub y: u8,
    /// Its share of full hit points.
    pub health: f64,
    pub resources: i32,
    /// Where it stood at the start; `None` for one that is still being produced.
    pub origin: Option<(u8, u8)>,
}

/// A state on the open board of the tasks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The stock of the script's side.
    pub stock: i32,
    pub figures: Vec<Figure>,
}

impl Scene {
    pub const SIDE: u8 = 8;

    fn of(state: &State, start: &State) -> Self {
        let mut figures = Vec::new();
        for &Unit { id, kind, owner, x, y, hit_points, resources, pending } in &state.units {
            let health =
                f64::from(hit_points) / f64::from(UnitTable::default().stats(kind).hit_points);
            let origin = start.units.iter().find(|it| it.id == id).map(|it| (it.x, it.y));
            figures.push(Figure { kind, owner, x, y, health, resources, origin });
            if let Some(UnitAction::Produce(direction, kind)) = pending.map(|it| it.action) {
                let (x, y) = match direction {
                    Direction::Up => (x, y - 1),
                    Direction::Right => (x + 1, y),
                    Direction::Down => (x, y + 1),
                    Direction::Left => (x - 1, y),
                };
                figures.push(Figure { kind, owner, x, y, health: 1.0, resources: 0, origin: None });
            }
        }
        Self { stock: state.resources[0], figures }
    }

    pub(super) fn start_of(map: &Map) -> Self {
        Self::of(map.start(), map.start())
    }

    /// What `script` makes of the map against an enemy that holds still. `None` if the engine
    /// cancelled an action or the game ended, since the introduction does not explain those.
    pub(super) fn after(script: &Program, map: &Map, simulator: &mut Simulator) -> Option<Self> {
        let script = Script::from(script.clone());
        let game = Game { max_cycles: HORIZON, ..Game::new(map, &script, Bot::PassiveAI) };
        let (mut plain, mut last) = (true, None);
        simulator.watch(&game, |frame| {
            plain &= frame.issued.iter().all(|issued| issued.action == issued.requested);
            if frame.state.time == HORIZON {
                last = Some(Self::of(frame.state, map.start()));
            }
        });
        let promised = |scene: &Self| -> i32 {
            let underway = scene.figures.iter().filter(|figure| figure.origin.is_none());
            underway.map(|figure| UnitTable::default().stats(figure.kind).cost).sum()
        };
        last.filter(|scene| plain && promised(scene) <= scene.stock)
    }

    /// How far each figure of either scene is from its counterpart in the other. A missing
    /// counterpart counts as two steps.
    fn gaps<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> {
        let one_way = |from: &'a Self, to: &'a Self| {
            from.figures.iter().map(|a| {
                let same = |b: &&Figure| {
                    (a.origin, a.kind) == (b.origin, b.kind)
                        && (a.origin.is_some() || (a.x, a.y) == (b.x, b.y))
                };
                let gap = |b: &Figure| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
                to.figures.iter().find(same).map_or(2, gap).into()
            })
        };
        one_way(self, other).chain(one_way(other, self))
    }

    /// Whether they differ by more than a detail of timing or of a path: a unit or a production
    /// is missing from one, or stands two or more cells away.
    pub fn differs_visibly(&self, other: &Self) -> bool {
        self.gaps(other).any(|gap| gap >= 2)
    }

    pub fn distance(&self, other: &Self) -> u32 {
        self.gaps(other).sum()
    }
}

/// A random position with every type on the script's side, on the left, and some enemies.
pub(super) fn random_position(random: &mut Random) -> Map {
    const SIDE: u8 = Scene::SIDE;
    let mut cells = |columns: std::ops::Range<u8>, rows: std::ops::Range<u8>| {
        let mut cells = iproduct!(columns, rows).collect_vec();
        cells.shuffle(random);
        cells
    };
    let areas = [cells(1..3, 1..SIDE - 1), cells(0..5, 0..SIDE), cells(4..SIDE, 0..SIDE)];
    let [home, own, enemy] = &areas;
    let mut units: Vec<Unit> = Vec::new();
    for (kind, owner, area, counts) in [
        (Kind::Base, Some(0), home, 1..=1),
        (Kind::Barracks, Some(0), home, 1..=1),
        (Kind::Resource, None, own, 1..=1),
        (Kind::Worker, Some(0), own, 1..=2),
        (Kind::Light, Some(0), own, 1..=1),
        (Kind::Heavy, Some(0), own, 1..=1),
        (Kind::Ranged, Some(0), own, 1..=1),
        (Kind::Base, Some(1), enemy, 1..=1),
        (Kind::Worker, Some(1), enemy, 1..=2),
        (Kind::Light, Some(1), enemy, 0..=1),
        (Kind::Heavy, Some(1), enemy, 0..=1),
        (Kind::Ranged, Some(1), enemy, 0..=1),
    ] {
        for _ in 0..random.random_range(counts) {
            // Nothing starts next to anything else, so that no unit is boxed in.
            let is_clear = |&&(x, y): &&(u8, u8)| {
                units.iter().all(|unit| unit.x.abs_diff(x) + unit.y.abs_diff(y) > 1)
            };
            if let Some(&(x, y)) = area.iter().find(is_clear) {
                let (id, hit_points) =
                    (units.len() as u32, UnitTable::default().stats(kind).hit_points);
                let resources = if kind == Kind::Resource { 20 } else { 0 };
                units.push(Unit { id, kind, owner, x, y, hit_points, resources, pending: None });
            }
        }
    }
    Map::open_square(
        SIDE.into(),
        State { time: 0, resources: [random.random_range(5..=15), 0], units },
    )
}
