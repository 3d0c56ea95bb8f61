//! A script that may have holes, between its syntax tree and its `choice/1` terms.

use std::str::FromStr;

use super::call::{Call, FUNCTIONS};
use super::grammar::Grammar;
use crate::microrts::script::Script;
use crate::microrts::synpros::{Branch, Command, Condition, Statement, Step};
use crate::search::Sketch;
use crate::solver::Term;

/// How a slot stands to loops.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    #[default]
    Top,
    Opens,
    Inside,
}

/// How a slot stands to branches.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    #[default]
    Plain,
    If,
    Unless,
    Then,
    Else,
}

/// A branch or, without a condition, a run of plain commands.
#[derive(Debug, Clone, Default)]
pub struct Block {
    pub scope: Scope,
    pub condition: Option<Call>,
    pub negated: bool,
    pub then: Vec<Call>,
    pub otherwise: Vec<Call>,
}

impl Block {
    pub fn plain(scope: Scope, command: Call) -> Self {
        Self { scope, then: vec![command], ..Self::default() }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub blocks: Vec<Block>,
}

impl Draft {
    pub fn from_script(script: &Script) -> Self {
        let calls = |commands: &[Command]| commands.iter().map(Call::of).collect();
        let block = |scope, step: &Step| match step {
            Step::Command(command) => Block::plain(scope, Call::of(command)),
            Step::If(branch) => Block {
                scope,
                condition: Some(Call::of(&branch.condition)),
                negated: branch.negated,
                then: calls(&branch.then),
                otherwise: calls(&branch.otherwise),
            },
        };
        let mut blocks = Vec::new();
        for statement in script.as_synpros().map_or(&[][..], |it| &it.statements) {
            match statement {
                Statement::Step(step) => blocks.push(block(Scope::Top, step)),
                Statement::For(steps) => {
                    let scopes =
                        std::iter::once(Scope::Opens).chain(std::iter::repeat(Scope::Inside));
                    blocks.extend(scopes.zip(steps).map(|(scope, step)| block(scope, step)));
                }
            }
        }
        Self { blocks }
    }

    pub fn from_choices(choices: &[Term]) -> Self {
        let mut slots: Vec<(Scope, Role, Call)> = Vec::new();
        for choice in choices {
            let Some((slot, rest)) = choice.arguments().split_first() else { continue };
            let slot = slot.as_number().unwrap_or(1).max(1) as usize;
            slots.resize(slots.len().max(slot), Default::default());
            let (scope, role, call) = &mut slots[slot - 1];
            match (choice.name(), rest) {
                ("scope", [name]) => *scope = Scope::from_str(name.name()).unwrap_or_default(),
                ("role", [name]) => *role = Role::from_str(name.name()).unwrap_or_default(),
                ("call", [name]) => call.function = FUNCTIONS.iter().find(|f| f.term == *name),
                ("argument", [parameter, value]) => call.arguments.push((*parameter, *value)),
                _ => {}
            }
        }
        let mut blocks: Vec<Block> = Vec::new();
        for (scope, role, call) in slots {
            match (role, blocks.last_mut()) {
                (Role::If | Role::Unless, _) => {
                    let negated = role == Role::Unless;
                    blocks.push(Block {
                        scope,
                        condition: Some(call),
                        negated,
                        ..Block::default()
                    });
                }
                (Role::Then, Some(block)) => block.then.push(call),
                (Role::Else, Some(block)) => block.otherwise.push(call),
                _ => blocks.push(Block::plain(scope, call)),
            }
        }
        Self { blocks }
    }

    /// The script, without the calls that have holes.
    pub fn to_script(&self, grammar: &Grammar) -> Script {
        let mut statements = Vec::new();
        for block in &self.blocks {
            let per_unit = |call: &Call| {
                block.scope != Scope::Top && call.function.is_some_and(|f| grammar.takes_u(f.term))
            };
            let command = |call: &Call| {
                Some(Command { per_unit: per_unit(call), ..call.text()?.parse().ok()? })
            };
            let condition = |call: &Call| {
                Some(Condition { per_unit: per_unit(call), ..call.text()?.parse().ok()? })
            };
            let then = block.then.iter().filter_map(command);
            let steps: Vec<_> = match block.condition.as_ref().and_then(condition) {
                None => then.map(Step::Command).collect(),
                Some(condition) => {
                    let otherwise = block.otherwise.iter().filter_map(command).collect();
                    vec![Step::If(Branch {
                        negated: block.negated,
                        condition,
                        then: then.collect(),
                        otherwise,
                    })]
                }
            };
            match (block.scope, statements.last_mut()) {
                (Scope::Top, _) => statements.extend(steps.into_iter().map(Statement::Step)),
                (Scope::Inside, Some(Statement::For(body))) => body.extend(steps),
                _ => statements.push(Statement::For(steps)),
            }
        }
        crate::microrts::synpros::Program { statements }.into()
    }

    /// Drops what is empty, and writes branches and loops in the one way that the space has them.
    pub fn tidy(&mut self) {
        let mut tidied: Vec<Block> = Vec::new();
        let mut opening = false;
        for mut block in std::mem::take(&mut self.blocks) {
            opening |= block.scope == Scope::Opens;
            if block.condition.is_none() {
                block.then.append(&mut block.otherwise);
            } else if !block.otherwise.is_empty() && (block.negated || block.then.is_empty()) {
                std::mem::swap(&mut block.then, &mut block.otherwise);
                block.negated = !block.negated;
            }
            let pieces = match block.condition {
                Some(_) if block.then.is_empty() => continue,
                Some(_) => vec![block],
                None => {
                    block.then.into_iter().map(|call| Block::plain(block.scope, call)).collect()
                }
            };
            for mut piece in pieces {
                let after_loop = tidied.last().is_some_and(|last| last.scope != Scope::Top);
                if piece.scope != Scope::Top {
                    piece.scope = if opening || !after_loop { Scope::Opens } else { Scope::Inside };
                }
                opening = false;
                tidied.push(piece);
            }
        }
        self.blocks = tidied;
    }

    /// Of a tidy draft.
    pub fn instructions(&self) -> usize {
        let opened = self.blocks.iter().filter(|block| block.scope == Scope::Opens).count();
        let tested = self.blocks.iter().filter(|block| block.condition.is_some()).count();
        opened + 2 * tested + self.commands().count()
    }

    pub fn commands(&self) -> impl Iterator<Item = &Call> {
        self.blocks.iter().flat_map(|block| block.then.iter().chain(&block.otherwise))
    }

    /// Keeps the commands that `keep` accepts. It is given each one's index in reading order.
    pub fn retain_commands(&mut self, mut keep: impl FnMut(usize, &Call) -> bool) {
        let mut indices = 0..;
        for commands in
            self.blocks.iter_mut().flat_map(|block| [&mut block.then, &mut block.otherwise])
        {
            commands.retain(|call| indices.next().is_some_and(|index| keep(index, call)));
        }
        self.tidy();
    }

    pub fn calls_mut(&mut self) -> impl Iterator<Item = &mut Call> {
        self.blocks.iter_mut().flat_map(|block| {
            block.condition.iter_mut().chain(&mut block.then).chain(&mut block.otherwise)
        })
    }

    /// Requires everything that a tidy draft fixes.
    pub fn to_sketch(&self) -> Sketch {
        let (mut sketch, mut length) = (Sketch::default(), 0);
        for block in &self.blocks {
            let (test, then) = match (&block.condition, block.negated) {
                (None, _) => (Role::Plain, Role::Plain),
                (Some(_), false) => (Role::If, Role::Then),
                (Some(_), true) => (Role::Unless, Role::Then),
            };
            let slots = block.condition.iter().map(|call| (test, call));
            let slots = slots.chain(block.then.iter().map(|call| (then, call)));
            let slots = slots.chain(block.otherwise.iter().map(|call| (Role::Else, call)));
            for (index, (role, call)) in slots.enumerate() {
                length += 1;
                let slot = Term::number(length);
                let scope = if index > 0 && block.scope == Scope::Opens {
                    Scope::Inside
                } else {
                    block.scope
                };
                let argument = |&(name, value): &(Term, Term)| {
                    Term::function("argument", &[slot, name, value])
                };
                sketch.require.push(Term::function("scope", &[slot, Term::constant(scope.into())]));
                sketch.require.push(Term::function("role", &[slot, Term::constant(role.into())]));
                sketch
                    .require
                    .extend(call.function.map(|f| Term::function("call", &[slot, f.term])));
                sketch.require.extend(call.arguments.iter().map(argument));
                sketch.forbid.extend(call.avoid.iter().map(argument));
            }
        }
        sketch.require.insert(0, Term::function("length", &[Term::number(length)]));
        sketch
    }
}
