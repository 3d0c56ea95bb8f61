//! The interpreter: a script, flattened, and the control flow that runs it.

mod commands;
mod conditions;
mod crew;
mod reach;

use self::crew::Crew;
use self::reach::{ALWAYS, Purposes, Reach, spread};
use super::{Action, Command, Condition, Program, Statement, Step, Test};
use crate::microrts::sim::engine::{Classes, Slot, World};
use crate::microrts::sim::players::Turn;
use crate::microrts::sim::{Controller, Crash, Playable};

#[derive(Clone, Copy)]
enum Operation {
    Command {
        action: Action,
        index: u16,
        classes: Classes,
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
    /// What it can do with `u`.
    personal: Reach,
    /// What it can do whatever `u` is.
    general: Reach,
    /// The [`Run::moment`] at which it last ran for all units.
    ran: u64,
}

#[derive(Default)]
pub struct Interpreter {
    nodes: Vec<Node>,
    memory: Memory,
    reach: Reach,
    purposes: Purposes,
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

impl Playable for Program {
    type Controller = Interpreter;

    fn load(&self, interpreter: &mut Interpreter) {
        interpreter.compile(self);
    }

    /// Only the order in which a crew of two or more is served depends on them.
    fn heeds_ids(&self) -> bool {
        self.commands().any(|command| match command.action {
            Action::Harvest { workers: size } | Action::MoveOnceToCoord { count: size, .. } => {
                size > 1
            }
            _ => false,
        })
    }
}

impl Controller for Interpreter {
    #[inline]
    fn decide(&mut self, world: &mut World, side: usize) -> Result<bool, Crash> {
        let idle = spread(world.sides[side].idle_classes);
        if (idle | ALWAYS) & self.reach != 0 {
            let free = idle & self.purposes.open(world, side) | ALWAYS;
            if free & self.reach != 0 {
                self.run(Turn::begin(world, side), free);
            }
        }
        Ok(self.runs_every_cycle())
    }

    fn uses(&self) -> Classes {
        let ordered = self.reach.to_le_bytes().into_iter().fold(0, |all, classes| all | classes);
        if self.runs_every_cycle() { Classes::MAX } else { ordered }
    }

    fn is_watchful(&self, _: &World, _: usize) -> bool {
        self.runs_every_cycle()
    }

    fn actions(&self) -> &[u32] {
        &self.memory.actions
    }

    fn write_memory(&self, _: &World, words: &mut Vec<u64>) {
        words.push(self.memory.changes);
    }
}

impl Interpreter {
    fn compile(&mut self, program: &Program) {
        self.nodes.clear();
        self.purposes = Purposes::default();
        self.memory.actions.clear();
        for statement in &program.statements {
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
        let at = self.open(operation(0), in_loop && per_unit && conditions::heeds_u(test));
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
        let (classes, reach) = self.purposes.add(action, per_unit);
        let at = self.open(Operation::Command { action, index: index as u16, classes }, per_unit);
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

    fn runs_every_cycle(&self) -> bool {
        self.reach & ALWAYS != 0
    }

    fn run(&mut self, turn: Turn, free: Reach) {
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
                if run.free & self.reach == 0 {
                    break;
                }
            }
            at = end;
        }
        self.moment = run.moment;
        run.turn.end();
    }
}

/// One pass through a script.
pub struct Run<'a> {
    pub turn: Turn<'a>,
    pub memory: &'a mut Memory,
    /// What can still be done with the units that have no order.
    free: Reach,
    /// Goes up with each cycle and each order. Within a moment, running again changes nothing.
    pub moment: u64,
    /// The index of the command that is running.
    pub command: u16,
}

impl Run<'_> {
    /// Takes note that a unit is about to get an order.
    pub fn note_order(&mut self, slot: Slot) {
        let class = self.turn.piece(slot).free;
        // From the back, because units are mostly ordered from the front.
        let mut others = self.turn.idle().iter().rev().filter(|&&other| other != slot);
        if !others.any(|&other| self.turn.piece(other).free == class) {
            self.free &= !spread(class);
        }
    }

    fn repeat(&mut self, nodes: &mut [Node], at: usize, picky: bool) {
        let Node { end, personal, general, .. } = nodes[at];
        // The moment of the last pass that gave no order: passes for busy units would be alike.
        let mut settled = 0;
        let (mut rank, mut next_idle) = (0, 0);
        while self.free & (personal | general) != 0 {
            if self.free & general == 0 || !picky && settled == self.moment {
                let later = self.turn.idle()[next_idle..].iter().map(|&slot| self.turn.piece(slot));
                let Some((skipped, piece)) = later.enumerate().find(|(_, piece)| {
                    usize::from(piece.rank) >= rank
                        && spread(piece.free) & self.free & personal != 0
                }) else {
                    return;
                };
                (rank, next_idle) = (piece.rank.into(), next_idle + skipped + 1);
            }
            let Some(&u) = self.turn.own().slots.get(rank) else { return };
            let own = spread(self.turn.piece(u).free);
            (settled, rank) = (self.moment, rank + 1);
            let mut inner = at + 1;
            while inner < end {
                self.step(nodes, inner, u, own);
                inner = nodes[inner].end;
            }
        }
    }

    /// Whether a node can do anything, given the reach `own` of `u`.
    fn concerns(&self, node: &Node, own: Reach) -> bool {
        self.free & (own & node.personal | node.general) != 0
    }

    /// Runs a command or an `if`.
    #[inline(always)]
    fn step(&mut self, nodes: &mut [Node], at: usize, u: Slot, own: Reach) {
        let node = &mut nodes[at];
        if !self.concerns(node, own) {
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
            if self.concerns(node, own) {
                self.command(node, u);
            }
        }
    }

    fn command(&mut self, node: &mut Node, u: Slot) {
        let Operation::Command { action, index, classes } = &node.operation else { return };
        self.command = *index;
        if node.per_unit {
            self.perform_for(action, *classes, u);
        } else if std::mem::replace(&mut node.ran, self.moment) != self.moment {
            self.perform(action, *classes);
        }
    }
}
