//! The engine's scripted bots. They give their units standing tasks, which act when a unit is idle.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::{Controller, Crash, Playable, Turn};
use crate::microrts::sim::engine::{
    ANY_WORKER, BUILDINGS, Cell, Classes, Order, Piece, Slot, World, bit,
};
use crate::microrts::sim::{Kind, UnitAction};

/// A built-in bot, named as in the engine.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Bot {
    WorkerRush,
    LightRush,
    HeavyRush,
    RangedRush,
    WorkerDefense,
    LightDefense,
    HeavyDefense,
    RangedDefense,
    PassiveAI,
}

impl Bot {
    pub const RUSHES: [Self; 4] =
        [Self::WorkerRush, Self::LightRush, Self::HeavyRush, Self::RangedRush];

    /// The type that it fights with.
    fn army(self) -> Option<Kind> {
        match self {
            Self::WorkerRush | Self::WorkerDefense => Some(Kind::Worker),
            Self::LightRush | Self::LightDefense => Some(Kind::Light),
            Self::HeavyRush | Self::HeavyDefense => Some(Kind::Heavy),
            Self::RangedRush | Self::RangedDefense => Some(Kind::Ranged),
            Self::PassiveAI => None,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Task {
    #[default]
    None,
    Train(Kind),
    Build(Kind, Cell),
    Attack(Slot),
    Harvest {
        pile: Slot,
        base: Slot,
    },
    /// Rushing workers get the nearest targets anew in every cycle, so with this task and the
    /// next the choice can wait until the worker is idle.
    AttackNearest,
    HarvestNearest,
}

/// Tasks act in the order in which their units came to have one.
#[derive(Clone, Copy, Default)]
struct Duty {
    task: Task,
    seniority: u32,
}

#[derive(Default)]
pub struct BotPlayer {
    army: Option<Kind>,
    defends: bool,
    /// By slot.
    duties: Vec<Duty>,
    hired: u32,
    /// The world's progress and moves when the workers' tasks were last given.
    reviewed: Option<(u64, u32)>,
    /// Whether a mere move can change or end a worker's task.
    watches_moves: bool,
    queue: Vec<Slot>,
}

impl Playable for Bot {
    type Controller = BotPlayer;

    fn load(&self, player: &mut BotPlayer) {
        (player.army, player.defends) = (self.army(), !Self::RUSHES.contains(self));
        (player.hired, player.reviewed) = (0, None);
        player.duties.clear();
    }
}

impl Controller for BotPlayer {
    fn uses(&self) -> Classes {
        match self.army {
            None => 0,
            Some(Kind::Worker) => !bit(Kind::Barracks),
            Some(_) => Classes::MAX,
        }
    }

    fn write_memory(&self, _: &World, words: &mut Vec<u64>) {
        let start = words.len();
        let active = || self.duties.iter().zip(0u64..).filter(|(duty, _)| duty.task != Task::None);
        words.extend(active().map(|(duty, slot)| u64::from(duty.seniority) << 32 | slot));
        words[start..].sort_unstable();
        words[start..].iter_mut().for_each(|word| *word &= u64::from(u32::MAX));
        words.extend(active().flat_map(|(duty, _)| match duty.task {
            Task::None | Task::Train(_) | Task::AttackNearest => [0, 0],
            Task::HarvestNearest => [1, 0],
            Task::Attack(target) => [2, target.into()],
            Task::Harvest { pile, base } => [3, u64::from(pile) << 32 | u64::from(base)],
            Task::Build(kind, cell) => [4, (kind as u64) << 32 | u64::from(cell.0)],
        }));
        words.push(self.reviewed.is_some().into());
    }

    /// Returns whether a worker has lost its task, and so gets a new one in the next cycle.
    fn decide(&mut self, world: &mut World, side: usize) -> Result<bool, Crash> {
        let Some(army) = self.army else { return Ok(false) };
        let stale = self.reviewed.is_none_or(|(progress, moves)| {
            progress != world.progress || self.watches_moves && moves != world.moves
        });
        let own = &world.sides[side];
        let producers = Self::products(army, own.counts[Kind::Worker as usize])
            .filter(|&kind| own.stock >= world.stats(kind).cost)
            .fold(0, |all, kind| all | kind.producer().map_or(0, bit));
        let ready = own.idle_classes & (producers | !BUILDINGS);
        if !stale && ready == 0 {
            return Ok(false);
        }
        self.duties.resize(world.pieces.len(), Duty::default());
        let mut turn = Turn::begin(world, side);
        self.assign_idle(&turn, army, ready);
        if stale {
            self.reviewed = Some((turn.world.progress, turn.world.moves));
            self.assign_workers(&turn, army);
            self.drop_finished(&turn);
        }
        self.act(&mut turn);
        turn.end();
        Ok(self.reviewed.is_none())
    }
}

impl BotPlayer {
    fn assign(&mut self, slot: Slot, task: Task) {
        let duty = &mut self.duties[slot as usize];
        if duty.task == Task::None {
            self.hired += 1;
            duty.seniority = self.hired;
        }
        duty.task = task;
    }

    /// What the bot trains when it can.
    fn products(army: Kind, workers: i32) -> impl Iterator<Item = Kind> {
        [if workers == 0 { Kind::Worker } else { army }, army].into_iter()
    }

    /// Gives tasks to the idle units of the classes `ready`: bases, then barracks, then fighters.
    fn assign_idle(&mut self, turn: &Turn, army: Kind, ready: Classes) {
        let fighters = !(BUILDINGS | ANY_WORKER);
        let roles = [
            (bit(Kind::Base), Some(Kind::Worker)),
            (bit(Kind::Barracks), Some(army)),
            (fighters, None),
        ];
        for (classes, product) in roles.into_iter().filter(|(classes, _)| classes & ready != 0) {
            for &slot in turn.idle().iter().filter(|&&it| turn.piece(it).class & classes != 0) {
                self.assign(slot, product.map_or_else(|| self.fight(turn, slot), Task::Train));
            }
        }
    }

    /// Defenders fight only while the enemy or the last of their bases is near.
    fn fight(&self, turn: &Turn, slot: Slot) -> Task {
        let from = turn.piece(slot).cell;
        let is_near = |cell: Cell| from.manhattan(cell) < turn.world.grid.height / 2;
        let target = turn.enemies().nearest(from).filter(|&enemy| {
            !self.defends
                || is_near(turn.piece(enemy).cell)
                || is_near(*turn.bases().cells.last().unwrap_or(&from))
        });
        target.map_or(Task::None, Task::Attack)
    }

    /// Builders first, then harvesters, then fighters; busy workers too.
    fn assign_workers(&mut self, turn: &Turn, army: Kind) {
        let mut workers =
            turn.own().slots.iter().copied().filter(|&slot| turn.piece(slot).kind == Kind::Worker);
        let (mut budget, mut site) = (turn.stock(), None);
        for (kind, wanted) in [(Kind::Base, true), (Kind::Barracks, army != Kind::Worker)] {
            if wanted
                && turn.count(kind) == 0
                && budget >= turn.cost(kind)
                && let Some(builder) = workers.next()
            {
                budget -= turn.cost(kind);
                if !matches!(self.duties[builder as usize].task, Task::Build(it, _) if it == kind) {
                    let cell = turn.building_site(turn.piece(builder).cell, site);
                    self.assign(builder, Task::Build(kind, cell));
                    site = Some(cell);
                }
            }
        }
        let harvesters = if army == Kind::Worker { 1 } else { usize::MAX };
        let mut jobless = std::mem::take(&mut self.queue);
        jobless.clear();
        for slot in workers.by_ref().take(harvesters) {
            match self.harvest(turn, slot) {
                Some(task) => self.assign(slot, task),
                None if self.defends => {}
                None => jobless.push(slot),
            }
        }
        for slot in workers.chain(jobless.iter().copied()) {
            self.assign(
                slot,
                if self.defends { self.fight(turn, slot) } else { Task::AttackNearest },
            );
        }
        self.queue = jobless;
    }

    fn harvest(&self, turn: &Turn, worker: Slot) -> Option<Task> {
        let (Piece { cell, resources, .. }, piles) = (*turn.piece(worker), turn.world.piles());
        if self.defends {
            return Some(Task::Harvest {
                pile: piles.nearest(cell)?,
                base: turn.bases().nearest(cell)?,
            });
        }
        let has_work = resources > 0 || !piles.slots.is_empty();
        (has_work && turn.count(Kind::Base) > 0).then_some(Task::HarvestNearest)
    }

    fn drop_finished(&mut self, turn: &Turn) {
        self.watches_moves = self.defends;
        for &slot in &turn.own().slots {
            let (piece, task) = (turn.piece(slot), &mut self.duties[slot as usize].task);
            let finished = match *task {
                Task::Attack(target) => !turn.piece(target).alive,
                Task::Harvest { pile, base } => {
                    !turn.piece(if piece.resources > 0 { base } else { pile }).alive
                }
                Task::Build(_, cell) => {
                    self.watches_moves = true;
                    turn.world.occupant(cell).is_some()
                }
                _ => false,
            };
            if finished {
                *task = Task::None;
                self.reviewed = self.reviewed.filter(|_| piece.kind != Kind::Worker);
            }
        }
    }

    /// Turns the idle units' tasks into orders, leaving out productions that clash.
    fn act(&mut self, turn: &mut Turn) {
        self.queue.clear();
        self.queue
            .extend(turn.idle().iter().filter(|&&it| self.duties[it as usize].task != Task::None));
        self.queue.sort_unstable_by_key(|&slot| self.duties[slot as usize].seniority);
        let mut budget = turn.uncommitted();
        for &slot in &self.queue {
            let task = &mut self.duties[slot as usize].task;
            let action = pursue(turn, slot, *task);
            if matches!(task, Task::Train(_)) {
                *task = Task::None;
            }
            let Some(action) = action else { continue };
            turn.give_unless_clashing(Order { slot, action, command: None }, &mut budget);
        }
    }
}

fn pursue(turn: &mut Turn, slot: Slot, task: Task) -> Option<UnitAction> {
    let Piece { cell, resources, .. } = *turn.piece(slot);
    match task {
        Task::None => None,
        Task::Train(kind) => turn.train_anywhere(slot, kind),
        Task::Attack(target) => turn.attack(slot, target),
        Task::AttackNearest => turn.attack(slot, turn.enemies().nearest(cell)?),
        Task::Harvest { pile, base } => turn.haul(slot, if resources > 0 { base } else { pile }),
        Task::HarvestNearest => {
            let places = if resources > 0 { turn.bases() } else { turn.world.piles() };
            turn.haul(slot, places.nearest(cell)?)
        }
        Task::Build(kind, site) => turn.build(slot, kind, site),
    }
}
