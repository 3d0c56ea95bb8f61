//! A program compiled into jumps, once for each type of unit.
//!
//! Tests of a unit's type are decided here, and commands that a type cannot obey are left out of
//! its code.

use strum::VariantArray;

use crate::microrts::microlanguage::{Command, Condition, Policy, Program, Statement};
use crate::microrts::script::{Heading, Team};
use crate::microrts::sim::Kind;
use crate::microrts::sim::engine::{BUILDINGS, Classes, LOADED_FIGHTER, LOADED_WORKER, bit};

/// A [`bit`] for each type of unit.
pub type Kinds = u8;

const WORKER: Kinds = bit(Kind::Worker);
pub const MOBILE: Kinds = WORKER | bit(Kind::Light) | bit(Kind::Heavy) | bit(Kind::Ranged);
/// Stands for `u` outside every loop.
pub const NO_UNIT: Kind = Kind::Resource;

/// What a pass counts: the units of each [`Kind`] at its number, and these two.
pub type Counters = [i32; 8];
pub const HARVESTS: usize = Kind::Resource as usize;
pub const ATTACKS: usize = Kind::COUNT;

/// The [`Kinds`] that can be assigned something, in a byte for each counter. Commands without a
/// limit share the byte of [`ATTACKS`].
pub type Reach = u64;

/// The kinds, in every byte.
pub fn spread(kinds: Kinds) -> Reach {
    Reach::from_le_bytes([kinds; _])
}

/// All kinds, in the byte of `counter`.
pub const fn byte(counter: usize) -> Reach {
    0xff << (8 * counter)
}

/// The kinds in any byte.
pub fn kinds(reach: Reach) -> Kinds {
    let folded = reach | reach >> 32;
    let folded = folded | folded >> 16;
    (folded | folded >> 8) as Kinds
}

/// The classes of these kinds, with a load or without.
pub fn classes(kinds: Kinds) -> Classes {
    let when = |others: Kinds, class| if kinds & others == 0 { 0 } else { class };
    kinds | when(WORKER, LOADED_WORKER) | when(MOBILE & !WORKER, LOADED_FIGHTER)
}

/// An instruction's place in [`Code::instructions`].
pub type Address = u32;
pub const END: Address = 0;

/// An address for each kind.
type Entries = [Address; Kind::COUNT];

/// The commands are spelt out, so that one jump finds what to do.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Operation {
    Produce {
        kind: Kind,
        heading: Heading,
        limit: i32,
    },
    Harvest {
        limit: i32,
    },
    Attack {
        policy: Policy,
    },
    Idle,
    MoveToUnit {
        team: Team,
        policy: Policy,
    },
    MoveAway,
    /// A close-combat command.
    Fight(Command),
    /// Jumps if the counter has reached `least`.
    Count {
        counter: u8,
        least: i32,
        then: Address,
    },
    /// Jumps if the condition holds, which no assignment changes.
    Test {
        condition: Condition,
        then: Address,
    },
    Loop {
        index: u32,
        bit: u64,
    },
    /// Needs a unit, and has none. A build asks for one only if it can pay for `product`.
    Throw {
        product: Option<Kind>,
    },
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    pub next: Address,
    /// For a command, its place in reading order.
    pub command: Option<u16>,
    /// For a command in a loop, the [`byte`] of its counter; otherwise 0.
    pub serves: Reach,
    /// The bits of the loops that can be reached from here.
    pub loops: u64,
}

/// The bit that a loop's sixty-fourth and later inner loops share.
pub const SHARED_BIT: u64 = 1 << 63;

#[derive(Clone, Copy, Default)]
pub struct Loop {
    pub entries: Entries,
    /// The bits of the loops directly inside it.
    pub inner: u64,
    /// What its own commands can assign.
    pub own: Reach,
    /// The same, with the loops inside it.
    pub reach: Reach,
    /// Whether an assignment can make something inside it apply that did not before.
    pub is_reactive: bool,
}

/// A `train` or `build` that some type can obey.
#[derive(Clone, Copy)]
pub struct Production {
    pub kind: Kind,
    pub heading: Heading,
    pub limit: i32,
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub loops: Vec<Loop>,
    /// Where the statements outside every loop start.
    pub start: Address,
    pub reach: Reach,
    pub commands: usize,
    pub productions: Vec<Production>,
    /// The highest limit of any command, for each counter.
    pub limits: Counters,
    pub harvest_limits: Vec<i32>,
    /// Each counter and number that a condition compares.
    pub thresholds: Vec<(usize, i32)>,
    /// Whether something outside every loop needs a unit.
    pub lacks_a_unit: bool,
    pub is_extended: bool,
}

impl Code {
    pub fn compile(&mut self, program: &Program) {
        self.instructions.clear();
        self.loops.clear();
        self.productions.clear();
        self.harvest_limits.clear();
        self.thresholds.clear();
        (self.limits, self.lacks_a_unit, self.is_extended) = ([0; _], false, false);
        self.commands = count_commands(&program.statements);
        // What stands at `END` is never run.
        let operation = Operation::Throw { product: None };
        self.instructions.push(Instruction {
            operation,
            next: END,
            command: None,
            serves: 0,
            loops: 0,
        });
        let mut compiler = Compiler { unread: self.commands, around: Loop::default(), code: self };
        let entries = compiler.block(&program.statements, bit(NO_UNIT), [END; _]);
        (self.reach, self.start) = (compiler.around.reach, entries[NO_UNIT as usize]);
    }
}

fn count_commands(statements: &[Statement]) -> usize {
    let count = |statement: &Statement| match statement {
        Statement::Command(_) => 1,
        Statement::For(body) => count_commands(body),
        Statement::If(branch) => count_commands(&branch.then) + count_commands(&branch.otherwise),
    };
    statements.iter().map(count).sum()
}

/// Works from the last statement to the first, so that what follows each is known.
struct Compiler<'a> {
    code: &'a mut Code,
    /// The commands not yet compiled.
    unread: usize,
    /// The innermost loop, so far.
    around: Loop,
}

fn members(kinds: Kinds) -> impl Iterator<Item = usize> {
    (0..Kind::COUNT).filter(move |&kind| kinds & bit(Kind::VARIANTS[kind]) != 0)
}

impl Compiler<'_> {
    /// Compiles statements that the `kinds` come to, and that `next` follows.
    fn block(&mut self, statements: &[Statement], kinds: Kinds, next: Entries) -> Entries {
        statements.iter().rev().fold(next, |next, statement| match statement {
            Statement::Command(command) => self.command(*command, kinds, next),
            Statement::For(body) => self.repeat(body, kinds, next),
            Statement::If(branch) => {
                let passing = type_test(branch.condition);
                let otherwise = self.block(&branch.otherwise, kinds & !passing.unwrap_or(0), next);
                let then = self.block(&branch.then, kinds & passing.unwrap_or(Kinds::MAX), next);
                self.branch(branch.condition, kinds, then, otherwise)
            }
        })
    }

    fn emit(&mut self, operation: Operation, next: Address) -> Address {
        let instructions = &mut self.code.instructions;
        let loops = instructions[next as usize].loops
            | match operation {
                Operation::Count { then, .. } | Operation::Test { then, .. } => {
                    instructions[then as usize].loops
                }
                Operation::Loop { bit, .. } => bit,
                _ => 0,
            };
        instructions.push(Instruction { operation, next, command: None, serves: 0, loops });
        instructions.len() as Address - 1
    }

    fn emit_for(
        &mut self,
        kinds: Kinds,
        operation: Operation,
        command: Option<u16>,
        mut next: Entries,
    ) -> Entries {
        for kind in members(kinds) {
            next[kind] = self.emit(operation, next[kind]);
            self.code.instructions[next[kind] as usize].command = command;
        }
        next
    }

    fn throw(&mut self, index: Option<u16>, product: Option<Kind>, next: Entries) -> Entries {
        self.code.lacks_a_unit = true;
        self.emit_for(bit(NO_UNIT), Operation::Throw { product }, index, next)
    }

    fn command(&mut self, command: Command, kinds: Kinds, next: Entries) -> Entries {
        self.unread -= 1;
        let index = self.unread as u16;
        if kinds == bit(NO_UNIT) {
            let product = if let Command::Build { kind, .. } = command { Some(kind) } else { None };
            return self.throw(Some(index), product, next);
        }
        let makers = |kind: Kind| kind.producer().map_or(0, bit);
        let (able, counter, limit) = match command {
            Command::Train { kind, limit, .. } => (makers(kind) & BUILDINGS, kind as usize, limit),
            Command::Build { kind, limit, .. } => (makers(kind) & WORKER, kind as usize, limit),
            Command::Harvest { limit } => (WORKER, HARVESTS, limit),
            _ => (MOBILE, ATTACKS, i32::MAX),
        };
        let kinds = kinds & able;
        if kinds == 0 || limit <= 0 {
            return next;
        }
        let operation = match command {
            Command::Train { kind, heading, .. } | Command::Build { kind, heading, .. } => {
                self.code.productions.push(Production { kind, heading, limit });
                Operation::Produce { kind, heading, limit }
            }
            Command::Harvest { .. } => {
                self.code.harvest_limits.push(limit);
                Operation::Harvest { limit }
            }
            Command::Attack { policy } => Operation::Attack { policy },
            Command::Idle => Operation::Idle,
            Command::MoveToUnit { team, policy } => Operation::MoveToUnit { team, policy },
            Command::MoveAway => Operation::MoveAway,
            Command::Strike
            | Command::Hold
            | Command::Ambush
            | Command::Stalk
            | Command::KeepDistance { .. } => {
                (self.code.is_extended, self.around.is_reactive) = (true, true);
                Operation::Fight(command)
            }
        };
        self.code.limits[counter] = limit.max(self.code.limits[counter]);
        self.around.own |= spread(kinds) & byte(counter);
        let entries = self.emit_for(kinds, operation, Some(index), next);
        for kind in members(kinds) {
            self.code.instructions[entries[kind] as usize].serves = byte(counter);
        }
        entries
    }

    fn repeat(&mut self, body: &[Statement], kinds: Kinds, next: Entries) -> Entries {
        let outer = std::mem::take(&mut self.around);
        let entries = self.block(body, if kinds == 0 { 0 } else { BUILDINGS | MOBILE }, [END; _]);
        let mut new = std::mem::replace(&mut self.around, outer);
        (new.entries, new.reach) = (entries, new.reach | new.own);
        if new.reach == 0 {
            return next;
        }
        let bit = 1 << self.around.inner.count_ones().min(SHARED_BIT.ilog2());
        self.around.inner |= bit;
        self.around.reach |= new.reach;
        self.around.is_reactive |= new.is_reactive;
        self.code.loops.push(new);
        self.emit_for(
            kinds,
            Operation::Loop { index: self.code.loops.len() as u32 - 1, bit },
            None,
            next,
        )
    }

    fn branch(
        &mut self,
        condition: Condition,
        kinds: Kinds,
        mut then: Entries,
        mut otherwise: Entries,
    ) -> Entries {
        let counted = counter_test(condition);
        let needs_unit =
            counted.is_none() && !matches!(condition, Condition::OpponentHasNumberOfUnits { .. });
        if needs_unit && kinds == bit(NO_UNIT) {
            return self.throw(None, None, otherwise);
        }
        let (mut entries, mut is_read) = (otherwise, false);
        if matches!(condition, Condition::HasLessNumberOfUnits { .. }) {
            (then, otherwise) = (otherwise, then);
        }
        for kind in members(kinds) {
            let (then, otherwise) = (then[kind], otherwise[kind]);
            entries[kind] = match (type_test(condition), counted) {
                _ if then == otherwise => then,
                (Some(passing), _) if passing >> kind & 1 == 1 => then,
                (Some(_), _) => otherwise,
                (None, Some((counter, least))) => {
                    is_read = true;
                    self.emit(Operation::Count { counter: counter as u8, least, then }, otherwise)
                }
                (None, None) => self.emit(Operation::Test { condition, then }, otherwise),
            };
        }
        self.code.thresholds.extend(counted.filter(|_| is_read));
        self.around.is_reactive |= is_read;
        entries
    }
}

/// The kinds that pass, if the condition asks only for the type of `u`.
fn type_test(condition: Condition) -> Option<Kinds> {
    match condition {
        Condition::IsType { kind } => Some(bit(kind)),
        Condition::IsBuilder | Condition::CanHarvest => Some(WORKER),
        Condition::CanAttack => Some(MOBILE),
        _ => None,
    }
}

/// The counter that a condition reads, and the number that it compares it with.
fn counter_test(condition: Condition) -> Option<(usize, i32)> {
    match condition {
        Condition::HasNumberOfUnits { kind, count }
        | Condition::HasLessNumberOfUnits { kind, count } => Some((kind as usize, count)),
        Condition::HaveQtdUnitsAttacking { count } => Some((ATTACKS, count)),
        Condition::HasNumberOfWorkersHarvesting { count } => Some((HARVESTS, count)),
        _ => None,
    }
}
