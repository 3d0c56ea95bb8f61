//! The syntax tree of a script.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::microrts::script::{Direction, Heading, Script, Team};

/// A SynProS script. The empty command `(e)` has no node.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Script", try_from = "Script")]
pub struct Program {
    pub statements: Vec<Statement>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Statement {
    Step(Step),
    /// `for(u)`: the steps run once for each of the player's units.
    For(Vec<Step>),
}

/// What may stand both inside and outside a loop.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Command(Command),
    If(Branch),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Branch {
    pub negated: bool,
    pub condition: Condition,
    pub then: Vec<Command>,
    pub otherwise: Vec<Command>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Command {
    pub action: Action,
    /// Whether the last argument is `u`.
    pub per_unit: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Attack { units: Units, target: Behaviour },
    Build { building: Building, limit: i32, heading: Heading },
    Harvest { workers: i32 },
    MoveToUnit { units: Units, team: Team, target: Behaviour },
    Train { units: Units, limit: i32, heading: Heading },
    MoveAway { units: Units },
    Cluster { units: Units },
    MoveToCoord { units: Units, x: i32, y: i32 },
    MoveOnceToCoord { units: Units, count: i32, x: i32, y: i32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition {
    pub test: Test,
    /// Whether the last argument is `u`.
    pub per_unit: bool,
}

/// The conditions, each named as in scripts but without `Have`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Test {
    EnemiesInUnitsRange { units: Units },
    UnitsInEnemyRange { units: Units },
    UnitsStrongest { units: Units },
    EnemiesStrongest { units: Units },
    UnitsToDistantToEnemy { units: Units, distance: i32 },
    QtdUnitsByType { units: Units, count: i32 },
    QtdEnemiesByType { units: Units, count: i32 },
    QtdUnitsAttacking { units: Units, count: i32 },
    QtdUnitsHarvesting { count: i32 },
    PlayerInPosition { direction: Direction },
}

/// The unit types that a function is about.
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
pub enum Units {
    Worker,
    Light,
    Ranged,
    Heavy,
    All,
}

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
pub enum Building {
    Base,
    Barrack,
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
#[strum(ascii_case_insensitive, serialize_all = "camelCase")]
pub enum Behaviour {
    Closest,
    Farthest,
    LessHealthy,
    MostHealthy,
    Strongest,
    Weakest,
}

impl Program {
    /// The size as the competition counts it: one for each `for`, `if`, condition and command.
    pub fn instructions(&self) -> usize {
        let loops = self.statements.iter().filter(|s| matches!(s, Statement::For(_))).count();
        let branches = self.steps().filter(|step| matches!(step, Step::If(_))).count();
        loops + 2 * branches + self.commands().count()
    }

    /// The steps in reading order, those inside loops included.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.statements.iter().flat_map(|statement| match statement {
            Statement::Step(step) => std::slice::from_ref(step),
            Statement::For(steps) => steps,
        })
    }

    /// The commands in reading order. A command's place in this order is its index everywhere.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.steps().flat_map(Step::commands)
    }
}

impl Step {
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        let (first, second): (&[Command], &[Command]) = match self {
            Self::Command(command) => (std::slice::from_ref(command), &[]),
            Self::If(branch) => (&branch.then, &branch.otherwise),
        };
        first.iter().chain(second)
    }
}
