//! One pass through a program, which assigns commands to units.
//!
//! Budgets only fall and counts only rise during a pass, so a command that did not apply to a unit
//! never will, but for close combat after a strike. A loop that has run therefore runs again only
//! after a strike or a change in a condition, which keeps nested loops from taking exponential time.

use super::code::{
    self, ATTACKS, Address, Code, Counters, END, HARVESTS, MOBILE, Operation, Reach, SHARED_BIT,
    byte, spread,
};
use super::combat::Combat;
use super::execute::{Assignment, Task};
use super::outlook::Outlook;
use super::{conditions, hazards, targets};
use crate::microrts::microlanguage::Command;
use crate::microrts::sim::engine::{Cell, Goal, Order, Slot, bit};
use crate::microrts::sim::players::Turn;
use crate::microrts::sim::{Crash, Kind};

const BUILDING: Reach = byte(Kind::Base as usize) | byte(Kind::Barracks as usize);
const PRODUCING: Reach = !(byte(HARVESTS) | byte(ATTACKS));

/// What outlasts a pass.
#[derive(Default)]
pub struct Scratch {
    /// The idle units' assignments, in the order made.
    pub assignments: Vec<Assignment>,
    pub combat: Combat,
    /// How many units each command has been assigned to.
    pub counts: Vec<u32>,
    /// Goes up with each pass, and whenever a condition or the set of foes may have changed.
    epoch: u64,
    /// For each loop, the epoch in which it last started.
    started: Vec<u64>,
    /// For each unit by rank, the first epoch of the last pass that assigned it.
    assigned: Vec<u64>,
}

impl Scratch {
    pub fn reset(&mut self, code: &Code) {
        self.counts.clear();
        self.counts.resize(code.commands, 0);
        self.started.resize(code.loops.len(), 0);
    }
}

/// The unit `u`.
#[derive(Clone, Copy)]
pub struct Subject {
    pub slot: Slot,
    pub rank: usize,
    pub cell: Cell,
    pub kind: Kind,
    pub is_idle: bool,
}

pub struct Pass<'a, 'w> {
    turn: &'a mut Turn<'w>,
    code: &'a Code,
    outlook: &'a Outlook,
    scratch: &'a mut Scratch,
    first_epoch: u64,
    counters: Counters,
    budget: i32,
    /// The [`Outlook::open`] that the assignments so far have left.
    open: Reach,
    /// How many idle units of each kind have no assignment.
    waiting: [u16; 8],
    /// What those can still be assigned.
    idle: Reach,
    /// What busy units can still be assigned, if that could make a difference.
    busy: Reach,
    may_throw: bool,
    crash: Option<Crash>,
}

impl<'a, 'w> Pass<'a, 'w> {
    /// Leaves the assignments in `scratch`. With `may_throw`, it passes over no unit.
    #[inline]
    pub fn run(
        turn: &'a mut Turn<'w>,
        code: &'a Code,
        outlook: &'a Outlook,
        scratch: &'a mut Scratch,
        may_throw: bool,
    ) -> Result<(), Crash> {
        scratch.epoch += 1;
        scratch.assignments.clear();
        scratch.combat.clear();
        if scratch.assigned.len() < turn.own().slots.len() {
            scratch.assigned.resize(turn.own().slots.len(), 0);
        }
        let (mut waiting, mut kinds) = ([0; _], 0);
        for piece in turn.idle().iter().map(|&slot| turn.piece(slot)).filter(|it| it.free != 0) {
            waiting[piece.kind as usize] += 1;
            kinds |= bit(piece.kind);
        }
        let mut pass = Self {
            first_epoch: scratch.epoch,
            counters: outlook.counters,
            budget: turn.stock(),
            open: outlook.open,
            waiting,
            idle: spread(kinds) & outlook.open,
            busy: 0,
            may_throw,
            crash: None,
            turn,
            code,
            outlook,
            scratch,
        };
        pass.review();
        pass.outside_loops();
        pass.crash.map_or(Ok(()), Err)
    }

    /// Works out which busy units could still make a difference.
    #[inline]
    fn review(&mut self) {
        if self.may_throw || self.idle == 0 {
            self.busy = if self.may_throw { self.open } else { 0 };
            return;
        }
        let Outlook { is_watched, watched, contested_harvests, .. } = self.outlook;
        let mut kinds = 0;
        let mut workers_matter = *is_watched || self.idle & byte(HARVESTS) != 0;
        if *is_watched || self.idle & PRODUCING != 0 {
            kinds |= code::kinds(self.open & PRODUCING);
            workers_matter |= self.open & BUILDING != 0;
        }
        if workers_matter && self.counters[HARVESTS] < *contested_harvests {
            // A worker harvests unless it builds, and that depends on what the others spend.
            let rivals = if self.open & BUILDING == 0 { 0 } else { self.open & PRODUCING };
            kinds |= bit(Kind::Worker) | code::kinds(rivals);
        }
        if self.counters[ATTACKS] < watched[ATTACKS] {
            kinds |= MOBILE;
        }
        self.busy = spread(kinds) & self.open;
    }

    fn throw(&mut self, crash: Crash) {
        self.crash.get_or_insert(crash);
        (self.idle, self.busy, self.open) = (0, 0, 0);
    }

    #[inline]
    fn outside_loops(&mut self) {
        let mut at = self.code.start;
        while at != END && self.crash.is_none() {
            let instruction = &self.code.instructions[at as usize];
            at = instruction.next;
            match instruction.operation {
                Operation::Loop { index, .. } => self.repeat(index as usize),
                Operation::Count { counter, least, then } => {
                    at = if self.counters[usize::from(counter)] >= least { then } else { at };
                }
                Operation::Test { condition, then } => {
                    at = if conditions::holds(self.turn, condition) { then } else { at };
                }
                Operation::Throw { index, product } => {
                    if product.is_none_or(|kind| self.turn.cost(kind) <= self.budget) {
                        index.inspect(|&index| self.scratch.counts[usize::from(index)] += 1);
                        self.throw(hazards::NO_LOOP);
                    }
                }
                Operation::Offer { .. } => unreachable!("a command outside every loop throws"),
            }
        }
    }

    /// Runs a loop, unless that could change nothing.
    #[inline(always)]
    fn repeat(&mut self, index: usize) {
        let body = &self.code.loops[index];
        let since = if body.is_reactive { self.scratch.epoch } else { self.first_epoch };
        if (self.idle | self.busy) & body.reach != 0 && self.scratch.started[index] < since {
            self.scratch.started[index] = self.scratch.epoch;
            self.visit_all(body);
        }
    }

    fn visit_all(&mut self, body: &code::Loop) {
        // The inner loops that have not run since `epoch` began.
        let (mut due, mut epoch) = (body.inner, self.scratch.epoch);
        let (mut rank, mut next_idle) = (0, 0);
        while (self.idle | self.busy) & body.reach != 0 {
            if due == 0 && self.busy & body.own == 0 {
                if self.idle & body.own == 0 {
                    return;
                }
                loop {
                    let Some(&slot) = self.turn.idle().get(next_idle) else { return };
                    next_idle += 1;
                    if usize::from(self.turn.piece(slot).rank) >= rank {
                        rank = self.turn.piece(slot).rank.into();
                        break;
                    }
                }
            }
            let Some(&slot) = self.turn.own().slots.get(rank) else { return };
            let piece = self.turn.piece(slot);
            let u = Subject {
                slot,
                rank,
                cell: piece.cell,
                kind: piece.kind,
                is_idle: piece.free != 0,
            };
            rank += 1;
            let mut at = body.entries[u.kind as usize];
            let wanted = if u.is_idle { self.idle } else { self.busy };
            let mut is_open = wanted & body.own & spread(bit(u.kind)) != 0
                && self.scratch.assigned[u.rank] != self.first_epoch;
            while at != END {
                let instruction = &self.code.instructions[at as usize];
                if !is_open && instruction.loops & due == 0 {
                    break;
                }
                at = self.step(instruction, u, &mut is_open, &mut due);
                if epoch != self.scratch.epoch {
                    (due, epoch) = (body.inner, self.scratch.epoch);
                }
            }
        }
    }

    /// Runs an instruction, and returns the next. `is_open` is whether `u` is to be assigned.
    #[inline(always)]
    fn step(
        &mut self,
        instruction: &code::Instruction,
        u: Subject,
        is_open: &mut bool,
        due: &mut u64,
    ) -> Address {
        match instruction.operation {
            Operation::Offer { ref command, index } => {
                if *is_open && let Some(task) = self.offer(command, u) {
                    *is_open = false;
                    self.assign(u, task, index);
                }
            }
            Operation::Count { counter, least, then } => {
                if self.counters[usize::from(counter) % 8] >= least {
                    return then;
                }
            }
            Operation::Test { condition, then } => {
                if conditions::holds_for(self.turn, condition, u) {
                    return then;
                }
            }
            Operation::Loop { index, bit } => {
                if *due & bit != 0 {
                    *due &= !bit | SHARED_BIT;
                    self.repeat(index as usize);
                    *is_open &= self.scratch.assigned[u.rank] != self.first_epoch;
                }
            }
            Operation::Throw { .. } => unreachable!("a loop has a unit"),
        }
        instruction.next
    }

    /// The task, if the command applies. Counts it and pays for it.
    #[inline(always)]
    fn offer(&mut self, command: &Command, u: Subject) -> Option<Task> {
        match *command {
            Command::Train { kind, heading, limit } | Command::Build { kind, heading, limit } => {
                let counter = kind as usize;
                if self.open & byte(counter) == 0 || self.counters[counter] >= limit {
                    return None;
                }
                self.pay_for(kind);
                if self.may_throw
                    && hazards::fatal(self.turn.world, u.cell) & hazards::headings(heading) != 0
                {
                    self.throw(hazards::OFF_THE_MAP);
                }
                Some(Task::Produce(kind, heading))
            }
            Command::Harvest { limit } => {
                if self.open & byte(HARVESTS) == 0 || self.counters[HARVESTS] >= limit {
                    return None;
                }
                self.count(HARVESTS);
                Some(Task::Harvest)
            }
            Command::Attack { policy } => {
                self.count(ATTACKS);
                Some(Task::Attack(policy))
            }
            Command::Idle => {
                let range = self.turn.world.stats(u.kind).range;
                targets::first_within(self.turn, u.cell, range).map(Task::Strike)
            }
            Command::MoveToUnit { team, policy } => {
                self.approach(u, targets::choose(self.turn, team, policy, u.slot)?)
            }
            Command::MoveAway => self.approach(u, self.turn.bases().farthest(u.cell)?),
            Command::Strike
            | Command::Hold
            | Command::Ambush
            | Command::Stalk
            | Command::KeepDistance { .. } => {
                let action =
                    u.is_idle.then(|| self.scratch.combat.choose(self.turn, *command, u))??;
                self.scratch.epoch += u64::from(*command == Command::Strike);
                Some(Task::Fight(action))
            }
        }
    }

    fn approach(&mut self, u: Subject, target: Slot) -> Option<Task> {
        let goal = Goal::around(self.turn.piece(target).cell, 1);
        self.turn.world.grid.path_end(u.cell, goal).map(Task::Go)
    }

    #[inline(always)]
    fn count(&mut self, counter: usize) {
        self.counters[counter] += 1;
        self.scratch.epoch += u64::from(self.counters[counter] <= self.outlook.watched[counter]);
        if self.counters[counter] >= self.code.limits[counter] {
            self.open &= !byte(counter);
        }
    }

    fn pay_for(&mut self, kind: Kind) {
        self.count(kind as usize);
        self.budget -= self.turn.cost(kind);
        for (counter, stats) in self.turn.world.table.all().iter().enumerate().skip(1) {
            if stats.cost > self.budget {
                self.open &= !byte(counter);
            }
        }
    }

    #[inline(always)]
    fn assign(&mut self, u: Subject, task: Task, command: u16) {
        self.scratch.assigned[u.rank] = self.first_epoch;
        self.scratch.counts[usize::from(command)] += 1;
        if u.is_idle {
            let slot = u.slot;
            match task {
                Task::Fight(action) => {
                    self.scratch.combat.orders.push(Order { slot, action, command: Some(command) });
                }
                _ => self.scratch.assignments.push(Assignment { slot, task, command }),
            }
            self.waiting[u.kind as usize] -= 1;
            if self.waiting[u.kind as usize] == 0 {
                self.idle &= !spread(bit(u.kind));
            }
        }
        self.idle &= self.open;
        self.review();
    }
}
