//! Plausible mistakes in reading a script, as edits to it.

use serde::{Deserialize, Serialize};

use crate::microrts::script::{Heading, Team};
use crate::microrts::synpros::{
    Action, Behaviour, Branch, Command, Program, Statement, Step, Units,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Misreading {
    NegationMissed,
    WrongBranch,
    /// A test of `u` is taken to be about all units.
    LoopMissed,
    /// A later order to a unit is taken to override an earlier one.
    WrongOrder,
    /// The opposite target or team.
    WrongTarget,
    WrongType,
    /// The opposite direction.
    WrongDirection,
}

/// A misreading of one place. No slip changes the script's shape, so any two combine.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slip {
    pub misreading: Misreading,
    /// The index of a branch or of a command.
    at: usize,
    /// For [`Misreading::WrongOrder`], the other command.
    other: usize,
}

impl Slip {
    /// All the slips that change `script`.
    pub fn all(script: &Program) -> Vec<Self> {
        use Misreading::{
            LoopMissed, NegationMissed, WrongBranch, WrongDirection, WrongOrder, WrongTarget,
            WrongType,
        };
        let mut slips = Vec::new();
        for (at, branch) in branches(&mut script.clone()).enumerate() {
            let flip = if branch.negated { NegationMissed } else { WrongBranch };
            slips.extend([flip, LoopMissed].map(|misreading| Self { misreading, at, other: at }));
        }
        let plain = unconditional(script);
        for (at, command) in script.commands().enumerate() {
            let single = [WrongTarget, WrongType, WrongDirection];
            slips.extend(single.map(|misreading| Self { misreading, at, other: at }));
            let rivals = script.commands().enumerate().skip(at + 1).filter(|(other, rival)| {
                plain[at] && plain[*other] && actor(rival.action) == actor(command.action)
            });
            slips.extend(rivals.map(|(other, _)| Self { misreading: WrongOrder, at, other }));
        }
        slips.retain(|slip| slip.apply(script) != *script);
        slips
    }

    /// Whether it is a mistake in following the script's flow, rather than in reading a word.
    pub fn is_about_flow(self) -> bool {
        !matches!(
            self.misreading,
            Misreading::WrongTarget | Misreading::WrongType | Misreading::WrongDirection
        )
    }

    pub fn is_about_branch(self) -> bool {
        matches!(self.misreading, Misreading::NegationMissed | Misreading::WrongBranch)
    }

    pub fn apply(self, script: &Program) -> Program {
        let mut script = script.clone();
        match self.misreading {
            Misreading::NegationMissed | Misreading::WrongBranch | Misreading::LoopMissed => {
                for branch in branches(&mut script).skip(self.at).take(1) {
                    match self.misreading {
                        Misreading::LoopMissed => branch.condition.per_unit = false,
                        _ => branch.negated = !branch.negated,
                    }
                }
            }
            Misreading::WrongOrder => {
                let mut commands = commands(&mut script);
                let (early, late) = commands.split_at_mut(self.other);
                std::mem::swap(&mut early[self.at].action, &mut late[0].action);
            }
            misreading => misread_word(&mut commands(&mut script)[self.at].action, misreading),
        }
        script
    }
}

fn misread_word(action: &mut Action, misreading: Misreading) {
    use Action::{Attack, Build, MoveAway, MoveToUnit, Train};
    match (misreading, action) {
        (Misreading::WrongTarget, MoveToUnit { team: team @ Team::Ally, .. }) => {
            *team = Team::Enemy
        }
        (Misreading::WrongTarget, Attack { target, .. } | MoveToUnit { target, .. }) => {
            *target = match target {
                Behaviour::Closest => Behaviour::Farthest,
                Behaviour::Farthest => Behaviour::Closest,
                Behaviour::LessHealthy => Behaviour::MostHealthy,
                Behaviour::MostHealthy => Behaviour::LessHealthy,
                Behaviour::Strongest => Behaviour::Weakest,
                Behaviour::Weakest => Behaviour::Strongest,
            };
        }
        (
            Misreading::WrongType,
            Attack { units, .. }
            | MoveToUnit { units, .. }
            | MoveAway { units }
            | Train { units, .. },
        ) => {
            *units = match *units {
                Units::Light => Units::Heavy,
                Units::Heavy => Units::Ranged,
                Units::Ranged => Units::Light,
                other => other,
            };
        }
        (Misreading::WrongDirection, Build { heading, .. } | Train { heading, .. }) => {
            *heading = match heading {
                Heading::Up => Heading::Down,
                Heading::Down => Heading::Up,
                Heading::Left => Heading::Right,
                Heading::Right | Heading::EnemyDir => Heading::Left,
            };
        }
        _ => {}
    }
}

/// Who gets the command's orders; `None` for barracks and `All` for bases.
fn actor(action: Action) -> Option<Units> {
    match action {
        Action::Train { units, .. } => (units == Units::Worker).then_some(Units::All),
        Action::Build { .. } | Action::Harvest { .. } => Some(Units::Worker),
        Action::Attack { units, .. }
        | Action::MoveToUnit { units, .. }
        | Action::MoveAway { units }
        | Action::Cluster { units }
        | Action::MoveToCoord { units, .. }
        | Action::MoveOnceToCoord { units, .. } => Some(units),
    }
}

/// For each command, whether it stands outside every `if`.
fn unconditional(script: &Program) -> Vec<bool> {
    let flags = script.steps().flat_map(|step| match step {
        Step::Command(_) => vec![true],
        Step::If(branch) => vec![false; branch.then.len() + branch.otherwise.len()],
    });
    flags.collect()
}

fn steps(script: &mut Program) -> impl Iterator<Item = &mut Step> {
    script.statements.iter_mut().flat_map(|statement| match statement {
        Statement::Step(step) => std::slice::from_mut(step),
        Statement::For(steps) => steps,
    })
}

fn branches(script: &mut Program) -> impl Iterator<Item = &mut Branch> {
    steps(script).filter_map(|step| match step {
        Step::If(branch) => Some(branch),
        Step::Command(_) => None,
    })
}

fn commands(script: &mut Program) -> Vec<&mut Command> {
    let each = steps(script).flat_map(|step| match step {
        Step::Command(command) => vec![command],
        Step::If(branch) => branch.then.iter_mut().chain(&mut branch.otherwise).collect(),
    });
    each.collect()
}
