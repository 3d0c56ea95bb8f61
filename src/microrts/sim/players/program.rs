//! A script, flattened, and the control flow that runs it.
//!
//! Nearly all of a script is irrelevant in any one cycle, because few units are idle. So each
//! node knows the classes of unit that it can order, and is passed over when none is free.

use super::crew::Crew;
use super::turn::Turn;
use crate::microrts::script::{
    Action, Behaviour, Command, Condition, Script, Statement, Step, Team, Test, Units,
};
use crate::microrts::sim::Kind;
use crate::microrts::sim::engine::{Piece, Slot, World};

/// A bit for each [`Kind`], and the three below.
pub type Classes = u16;

/// Most commands pass over units with a load, so those have classes of their own.
pub const LOADED_WORKER: Classes = 1 << Kind::Resource as u8;
const LOADED_FIGHTER: Classes = 1 << Kind::COUNT;
/// Always counts as free: for the one command that also looks at busy units.
const ALWAYS: Classes = LOADED_FIGHTER << 1;
pub const ANY_WORKER: Classes = bit(Kind::Worker) | LOADED_WORKER;

pub const fn bit(kind: Kind) -> Classes {
    1 << kind as u8
}

pub fn class(piece: &Piece) -> Classes {
    match piece.kind {
        Kind::Worker if piece.resources != 0 => LOADED_WORKER,
        Kind::Light | Kind::Heavy | Kind::Ranged if piece.resources != 0 => LOADED_FIGHTER,
        kind => bit(kind),
    }
}

/// The types, in the order in which `train` tries them.
pub fn kinds(units: Units) -> &'static [Kind] {
    match units {
        Units::Worker => &[Kind::Worker],
        Units::Light => &[Kind::Light],
        Units::Heavy => &[Kind::Heavy],
        Units::Ranged => &[Kind::Ranged],
        Units::All => &[Kind::Heavy, Kind::Light, Kind::Ranged, Kind::Worker],
    }
}

pub fn bits(units: Units) -> Classes {
    match kinds(units) {
        [kind] => bit(*kind),
        all => all.iter().fold(0, |bits, &kind| bits | bit(kind)),
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Command {
        action: Action,
        index: u16,
    },
    /// Followed by its `then` commands; the others start at `otherwise`.
    If {
        test: Test,
        negated: bool,
        otherwise: usize,
        known: bool,
    },
    /// `picky` if a test of `u` guards a command that is not about `u`.
    For {
        picky: bool,
    },
}

#[derive(Clone, Copy)]
struct Node {
    operation: Operation,
    /// Whether it is in a loop and about `u`.
    per_unit: bool,
    /// The node after this one and all that it holds.
    end: usize,
    /// The classes for which it does something when `u` is a free unit of that class.
    personal: Classes,
    /// The classes for which it does something when any unit of that class is free.
    general: Classes,
    /// The [`Run::moment`] at which it last ran for all units.
    ran: u64,
}

#[derive(Default)]
pub struct Program {
    nodes: Vec<Node>,
    memory: Memory,
    reach: Classes,
    moment: u64,
}

/// What the commands keep, each at its index.
#[derive(Default)]
pub struct Memory {
    pub crews: Vec<Crew>,
    /// Counts the changes to the crews, which only deaths undo.
    pub changes: u64,
    pub actions: Vec<u32>,
}

impl Program {
    pub fn compile(&mut self, script: &Script) {
        self.nodes.clear();
        self.memory.actions.clear();
        for statement in &script.statements {
            match statement {
                Statement::Step(step) => self.add_step(step, false),
                Statement::For(steps) => self.add_loop(steps),
            }
        }
        self.reach = self.nodes.iter().fold(0, |all, node| all | node.personal | node.general);
    }

    fn add_loop(&mut self, steps: &[Step]) {
        let at = self.open(Operation::For { picky: false }, false);
        steps.iter().for_each(|step| self.add_step(step, true));
        let picky = self.nodes[at..].iter().any(|node| {
            let guards = matches!(node.operation, Operation::If { .. }) && node.per_unit;
            guards && node.general != 0 || node.general & ALWAYS != 0
        });
        self.close(at, Operation::For { picky });
    }

    fn add_step(&mut self, step: &Step, in_loop: bool) {
        let branch = match step {
            Step::Command(command) => return self.add_command(command, in_loop),
            Step::If(branch) => branch,
        };
        let Condition { test, per_unit } = branch.condition;
        let negated = branch.negated;
        let operation = |otherwise| Operation::If { test, negated, otherwise, known: false };
        let at = self.open(operation(0), in_loop && per_unit && super::conditions::heeds_u(test));
        branch.then.iter().for_each(|command| self.add_command(command, in_loop));
        let otherwise = self.nodes.len();
        branch.otherwise.iter().for_each(|command| self.add_command(command, in_loop));
        self.close(at, operation(otherwise));
    }

    fn add_command(&mut self, &Command { action, per_unit }: &Command, in_loop: bool) {
        let index = self.memory.actions.len();
        self.memory.actions.push(0);
        match self.memory.crews.get_mut(index) {
            Some(crew) => crew.reset(),
            None => self.memory.crews.push(Crew::default()),
        }
        let heeds_u = !matches!(action, Action::Train { .. } | Action::Cluster { .. });
        let per_unit = in_loop && per_unit && heeds_u;
        let at = self.open(Operation::Command { action, index: index as u16 }, per_unit);
        let reach = reach(action, per_unit);
        let node = &mut self.nodes[at];
        // A command with a crew takes on members whichever unit it is called for.
        let has_crew = matches!(action, Action::Harvest { .. } | Action::MoveOnceToCoord { .. });
        node.personal = if per_unit { reach } else { 0 };
        node.general = if per_unit && !has_crew { 0 } else { reach };
    }

    fn open(&mut self, operation: Operation, per_unit: bool) -> usize {
        let at = self.nodes.len();
        self.nodes.push(Node { operation, per_unit, end: at + 1, personal: 0, general: 0, ran: 0 });
        at
    }

    fn close(&mut self, at: usize, operation: Operation) {
        let end = self.nodes.len();
        let (node, inside) = self.nodes[at..].split_first_mut().expect("the node is open");
        (node.operation, node.end) = (operation, end);
        for inner in inside {
            node.personal |= inner.personal;
            node.general |= inner.general;
        }
    }

    pub fn runs_every_cycle(&self) -> bool {
        self.reach & ALWAYS != 0
    }

    pub fn ignores(&self, piece: &Piece) -> bool {
        self.reach & (class(piece) | ALWAYS) == 0
    }

    pub fn actions(&self) -> &[u32] {
        &self.memory.actions
    }

    pub fn memory_changes(&self) -> u64 {
        self.memory.changes
    }

    pub fn decide(&mut self, world: &mut World, side: usize) {
        let free = free_classes(world, side);
        if free & self.reach == 0 {
            return;
        }
        let turn = Turn::begin(world, side);
        let moment = self.moment + 1;
        let mut run = Run { turn, memory: &mut self.memory, free, moment, command: 0 };
        let mut at = 0;
        while let Some(node) = self.nodes.get(at) {
            let end = node.end;
            if run.free & (node.personal | node.general) != 0 {
                match node.operation {
                    Operation::For { picky } => run.repeat(&mut self.nodes, at, picky),
                    _ => run.step(&mut self.nodes, at, 0, 0),
                }
            }
            at = end;
        }
        self.moment = run.moment;
        run.turn.end();
    }
}

/// The classes that a command can order.
fn reach(action: Action, per_unit: bool) -> Classes {
    match action {
        // The closest ally of a unit is that unit.
        Action::MoveToUnit { team: Team::Ally, target: Behaviour::Closest, .. } => 0,
        Action::Attack { units, .. }
        | Action::MoveToUnit { units, .. }
        | Action::MoveAway { units }
        | Action::Cluster { units }
        | Action::MoveToCoord { units, .. } => bits(units),
        Action::Build { .. } if per_unit => bit(Kind::Worker),
        Action::Build { .. } | Action::Harvest { .. } => ANY_WORKER,
        Action::Train { units: Units::Worker, .. } => bit(Kind::Base),
        Action::Train { units: Units::All, .. } => bit(Kind::Base) | bit(Kind::Barracks),
        Action::Train { .. } => bit(Kind::Barracks),
        Action::MoveOnceToCoord { .. } => ALWAYS,
    }
}

pub fn free_classes(world: &World, side: usize) -> Classes {
    let idle = world.sides[side].idle.iter().map(|&slot| world.piece(slot));
    idle.fold(ALWAYS, |all, piece| all | if piece.free { class(piece) } else { 0 })
}

/// One pass through a script.
pub struct Run<'a> {
    pub turn: Turn<'a>,
    pub memory: &'a mut Memory,
    /// Includes the class of every unit that can still be given an action.
    pub free: Classes,
    /// Goes up with each cycle and each order. Within a moment, running again changes nothing.
    pub moment: u64,
    /// The index of the command that is running.
    pub command: u16,
}

impl Run<'_> {
    fn repeat(&mut self, nodes: &mut [Node], at: usize, picky: bool) {
        let Node { end, personal, general, .. } = nodes[at];
        // The moment of the last pass that gave no order: passes for busy units would be alike.
        let mut settled = 0;
        for rank in 0..self.turn.own().slots.len() {
            let slot = self.turn.own().slots[rank];
            let piece = self.turn.piece(slot);
            let class = if piece.free { class(piece) } else { 0 };
            let unsettled = self.free & general != 0 && (picky || settled != self.moment);
            if class & personal != 0 || unsettled {
                settled = self.moment;
                let mut inner = at + 1;
                while inner < end {
                    self.step(nodes, inner, slot, class);
                    inner = nodes[inner].end;
                }
                if self.free & (personal | general) == 0 {
                    return;
                }
            }
        }
    }

    /// Runs a command or an `if`. `class` is that of `u`, or 0 if `u` is busy.
    #[inline(always)]
    fn step(&mut self, nodes: &mut [Node], at: usize, u: Slot, class: Classes) {
        let node = &mut nodes[at];
        if class & node.personal == 0 && self.free & node.general == 0 {
            return;
        }
        let Operation::If { test, negated, otherwise, known } = &mut node.operation else {
            return self.command(node, u);
        };
        if node.per_unit {
            *known = self.holds_for(*test, u);
        } else if std::mem::replace(&mut node.ran, self.moment) != self.moment {
            *known = self.holds(*test);
        }
        let branch = if known != negated { at + 1..*otherwise } else { *otherwise..node.end };
        for node in &mut nodes[branch] {
            if class & node.personal != 0 || self.free & node.general != 0 {
                self.command(node, u);
            }
        }
    }

    fn command(&mut self, node: &mut Node, u: Slot) {
        let Operation::Command { action, index } = &node.operation else { return };
        self.command = *index;
        if node.per_unit {
            self.perform_for(action, node.personal, u);
        } else if std::mem::replace(&mut node.ran, self.moment) != self.moment {
            self.perform(action, node.general);
        }
    }
}
