//! The syntax tree of a program.

use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::microrts::script::{Heading, Team};
use crate::microrts::sim::Kind;

/// A program. `S S` is flattened into lists, and `e` has no node.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub statements: Vec<Statement>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Statement {
    Command(Command),
    /// `for(Unit u)`: the body runs once for each of the player's units.
    For(Vec<Statement>),
    If(Branch),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Branch {
    pub condition: Condition,
    pub then: Vec<Statement>,
    pub otherwise: Vec<Statement>,
}

/// An order for the unit `u`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Command {
    Train { kind: Kind, heading: Heading, limit: i32 },
    Build { kind: Kind, heading: Heading, limit: i32 },
    Harvest { limit: i32 },
    Attack { policy: Policy },
    Idle,
    MoveToUnit { team: Team, policy: Policy },
    MoveAway,
    Strike,
    Hold,
    Ambush,
    Stalk,
    KeepDistance { distance: i32 },
}

impl Command {
    /// Whether it is one of our commands for close combat, which the reference interpreter lacks.
    pub fn is_extended(&self) -> bool {
        matches!(
            self,
            Self::Strike | Self::Hold | Self::Ambush | Self::Stalk | Self::KeepDistance { .. }
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Condition {
    HasNumberOfUnits { kind: Kind, count: i32 },
    HasLessNumberOfUnits { kind: Kind, count: i32 },
    OpponentHasNumberOfUnits { kind: Kind, count: i32 },
    HaveQtdUnitsAttacking { count: i32 },
    HasNumberOfWorkersHarvesting { count: i32 },
    HasUnitWithinDistanceFromOpponent { distance: i32 },
    HasUnitInOpponentRange,
    OpponentHasUnitInPlayerRange,
    HasUnitThatKillsInOneAttack,
    OpponentHasUnitThatKillsUnitInOneAttack,
    IsType { kind: Kind },
    IsBuilder,
    CanAttack,
    CanHarvest,
}

/// How a target is chosen.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Policy {
    Strongest,
    Weakest,
    Closest,
    Farthest,
    LessHealthy,
    MostHealthy,
}

impl Program {
    /// Every statement in reading order, each before those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Statement> {
        let mut pending: Vec<_> = self.statements.iter().rev().collect();
        std::iter::from_fn(move || {
            let statement = pending.pop()?;
            match statement {
                Statement::Command(_) => {}
                Statement::For(body) => pending.extend(body.iter().rev()),
                Statement::If(it) => pending.extend(it.then.iter().chain(&it.otherwise).rev()),
            }
            Some(statement)
        })
    }

    /// Whether it has a command that the reference interpreter lacks.
    pub fn is_extended(&self) -> bool {
        self.commands().any(Command::is_extended)
    }

    /// The commands in reading order.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.walk().filter_map(|statement| match statement {
            Statement::Command(command) => Some(command),
            _ => None,
        })
    }
}
