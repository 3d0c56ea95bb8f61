//! One pass through a program, which assigns commands to units.
//!
//! Budgets only fall and counts only rise during a pass, so a command that did not apply to a unit
//! never will, but for close combat after a strike. A loop that has run therefore runs again only
//! after a strike or a change in a condition, which keeps nested loops from taking exponential time.

use super::code::{
    self, ATTACKS, Address, Code, Counters, END, HARVESTS, Instruction, MOBILE, Operation, Reach,
    SHARED_BIT, byte, spread,
};
use super::combat::Combat;
use super::execute::{Assignment, Task};
use super::outlook::Outlook;
use super::platoon::{self, Members, Platoon};
use super::{conditions, hazards, targets};
use crate::microrts::microlanguage::{Command, Condition};
use crate::microrts::script::Heading;
use crate::microrts::sim::engine::{Goal, Order, Slot, Version, bit};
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
    platoons: Vec<Platoon>,
    /// The version of the units in `platoons`.
    mustered: Option<Version>,
}

impl Scratch {
    pub fn reset(&mut self, code: &Code) {
        self.mustered = None;
        self.counts.clear();
        self.counts.resize(code.commands, 0);
        self.started.resize(code.loops.len(), 0);
    }
}

/// The unit `u`.
struct Subject {
    slot: Slot,
    kind: Kind,
    is_idle: bool,
    platoon: usize,
    member: Members,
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
        let version = Some(turn.world.sides[turn.side].version());
        if std::mem::replace(&mut scratch.mustered, version) != version {
            Platoon::muster(&mut scratch.platoons, turn.own());
        }
        scratch.platoons.iter_mut().for_each(|platoon| platoon.idle = 0);
        let (mut waiting, mut kinds) = ([0; _], 0);
        for piece in turn.idle().iter().map(|&slot| turn.piece(slot)) {
            waiting[piece.kind as usize] += 1;
            kinds |= bit(piece.kind);
            let rank = usize::from(piece.rank);
            scratch.platoons[rank / platoon::SIZE].idle |= 1 << (rank % platoon::SIZE);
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
        pass.busy = pass.busy_that_matter();
        let busy = code::kinds(pass.busy);
        pass.scratch.platoons.iter_mut().for_each(|it| it.wanted = it.idle | it.of(busy));
        pass.outside_loops();
        pass.crash.map_or(Ok(()), Err)
    }

    #[inline]
    fn busy_that_matter(&self) -> Reach {
        if self.may_throw || self.idle == 0 {
            return if self.may_throw { self.open } else { 0 };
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
        spread(kinds) & self.open
    }

    fn throw(&mut self, crash: Crash) {
        self.crash.get_or_insert(crash);
        (self.idle, self.busy, self.open) = (0, 0, 0);
        self.scratch.platoons.iter_mut().for_each(|platoon| platoon.wanted = 0);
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
                Operation::Throw { product } => {
                    if product.is_none_or(|kind| self.turn.cost(kind) <= self.budget) {
                        self.credit(instruction);
                        self.throw(hazards::NO_LOOP);
                    }
                }
                _ => unreachable!("a command outside every loop throws"),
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
        let kinds = code::kinds(body.own & self.open);
        // The inner loops that have not run since `epoch` began.
        let (mut due, mut epoch) = (body.inner, self.scratch.epoch);
        for number in 0..self.scratch.platoons.len() {
            let platoon = &self.scratch.platoons[number];
            let (able, mut ahead) = (platoon.of(kinds), platoon.all);
            // The units that may lead to a loop that is due.
            let mut guides = Members::MAX;
            loop {
                let platoon = &self.scratch.platoons[number];
                let wanted = platoon.wanted & able;
                let next = ahead & (wanted | if due == 0 { 0 } else { guides });
                if next == 0 {
                    break;
                }
                let place = next.trailing_zeros() as usize % platoon::SIZE;
                let (member, kind) = (1 << place, platoon.kinds[place]);
                ahead &= Members::MAX << 1 << place;
                let (slot, is_idle) = (platoon.slots[place], platoon.idle & member != 0);
                let u = Subject { slot, kind, is_idle, platoon: number, member };
                if self.visit(&u, body.entries[kind as usize], wanted & member != 0, &mut due) {
                    guides &= !self.scratch.platoons[number].of_kind(kind);
                }
                if (self.idle | self.busy) & body.reach == 0 {
                    return;
                }
                if epoch != self.scratch.epoch {
                    (due, epoch, guides) = (body.inner, self.scratch.epoch, Members::MAX);
                }
            }
        }
    }

    /// Takes `u` through a loop's body from `at`: through its commands while it `is_wanted`, and
    /// through the inner loops that are `due`. Returns whether all of its kind would go that way.
    #[inline(always)]
    fn visit(&mut self, u: &Subject, mut at: Address, mut is_wanted: bool, due: &mut u64) -> bool {
        let (epoch, mut is_typical) = (self.scratch.epoch, true);
        while at != END {
            let instruction = &self.code.instructions[at as usize];
            at = instruction.next;
            if is_wanted && instruction.serves & self.open != 0 {
                let Some(task) = self.offer(instruction, u) else { continue };
                self.assign(u, task, instruction);
                is_wanted = false;
            } else if instruction.serves == 0 {
                match instruction.operation {
                    Operation::Count { counter, least, then } => {
                        at = if self.counters[usize::from(counter) % 8] >= least {
                            then
                        } else {
                            at
                        };
                    }
                    Operation::Test { condition, then } => {
                        at = if conditions::holds_for(self.turn, condition, u.slot) {
                            then
                        } else {
                            at
                        };
                        is_typical &=
                            matches!(condition, Condition::OpponentHasNumberOfUnits { .. });
                    }
                    Operation::Loop { index, bit } => {
                        *due &= !bit | SHARED_BIT;
                        self.repeat(index as usize);
                        is_wanted &= self.scratch.platoons[u.platoon].wanted & u.member != 0;
                    }
                    _ => unreachable!("a loop has a unit, and a command serves a counter"),
                }
            } else {
                continue;
            }
            let due = if epoch == self.scratch.epoch { *due } else { u64::MAX };
            if !is_wanted && self.code.instructions[at as usize].loops & due == 0 {
                break;
            }
        }
        is_typical
    }

    /// The task, if the command applies. Counts it and pays for it.
    #[inline(always)]
    fn offer(&mut self, instruction: &Instruction, u: &Subject) -> Option<Task> {
        match instruction.operation {
            Operation::Produce { kind, heading, limit } => {
                (self.counters[kind as usize] < limit).then(|| self.produce(u, kind, heading))
            }
            Operation::Harvest { limit } => (self.counters[HARVESTS] < limit).then(|| {
                self.count(HARVESTS);
                Task::Harvest
            }),
            Operation::Attack { policy } => {
                self.count(ATTACKS);
                Some(Task::Attack(policy))
            }
            Operation::Idle => targets::is_enemy_in_range(self.turn, u.slot).then_some(Task::Idle),
            Operation::MoveToUnit { team, policy } => {
                self.approach(u.slot, |turn| targets::choose(turn, team, policy, u.slot))
            }
            Operation::MoveAway => {
                self.approach(u.slot, |turn| turn.bases().farthest(turn.piece(u.slot).cell))
            }
            Operation::Fight(command) if u.is_idle => {
                let action = self.scratch.combat.choose(self.turn, command, u.slot)?;
                self.scratch.epoch += u64::from(command == Command::Strike);
                Some(Task::Fight(action))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn approach(&mut self, u: Slot, target: impl FnOnce(&Turn) -> Option<Slot>) -> Option<Task> {
        let (from, to) = (self.turn.piece(u).cell, self.turn.piece(target(self.turn)?).cell);
        self.turn.world.grid.path_end(from, Goal::around(to, 1)).map(Task::Go)
    }

    #[inline(never)]
    fn produce(&mut self, u: &Subject, kind: Kind, heading: Heading) -> Task {
        self.count(kind as usize);
        self.budget -= self.turn.cost(kind);
        for (counter, stats) in self.turn.world.table.all().iter().enumerate().skip(1) {
            if stats.cost > self.budget {
                self.open &= !byte(counter);
            }
        }
        let cell = self.turn.piece(u.slot).cell;
        if self.may_throw && hazards::fatal(self.turn.world, cell) & hazards::headings(heading) != 0
        {
            self.throw(hazards::OFF_THE_MAP);
        }
        Task::Produce(kind, heading)
    }

    #[inline(always)]
    fn count(&mut self, counter: usize) {
        self.counters[counter] += 1;
        self.scratch.epoch += u64::from(self.counters[counter] <= self.outlook.watched[counter]);
        if self.counters[counter] >= self.code.limits[counter] {
            self.open &= !byte(counter);
        }
    }

    fn credit(&mut self, instruction: &Instruction) {
        if let Some(command) = instruction.command {
            self.scratch.counts[usize::from(command)] += 1;
        }
    }

    #[inline(always)]
    fn assign(&mut self, u: &Subject, task: Task, instruction: &Instruction) {
        self.credit(instruction);
        self.scratch.platoons[u.platoon].wanted &= !u.member;
        if u.is_idle {
            let (slot, command) = (u.slot, instruction.command);
            match task {
                Task::Fight(action) => {
                    self.scratch.combat.orders.push(Order { slot, action, command })
                }
                _ => self.scratch.assignments.push(Assignment { slot, task, command }),
            }
            self.waiting[u.kind as usize] -= 1;
            self.idle &= !spread(u8::from(self.waiting[u.kind as usize] == 0) << u.kind as u8);
        }
        self.idle &= self.open;
        if self.busy != 0 {
            self.review();
        }
    }

    #[inline(never)]
    fn review(&mut self) {
        let busy = self.busy_that_matter();
        if std::mem::replace(&mut self.busy, busy) != busy {
            let kinds = code::kinds(busy);
            self.scratch.platoons.iter_mut().for_each(|it| it.wanted &= it.idle | it.of(kinds));
        }
    }
}
