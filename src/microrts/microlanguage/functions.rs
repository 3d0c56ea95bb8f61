//! The function table: each command's and condition's names and parameters.

use super::{Command, Condition, Policy};
use crate::microrts::script::{Heading, Team};
use crate::microrts::sim::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Parameter {
    Type,
    Direction,
    Number,
    Team,
    Policy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Argument {
    #[strum(transparent)]
    Type(Kind),
    #[strum(transparent)]
    Direction(Heading),
    #[strum(transparent)]
    Number(i32),
    #[strum(transparent)]
    Team(Team),
    #[strum(transparent)]
    Policy(Policy),
}

impl Parameter {
    /// The argument that `word` spells, in any letter case.
    pub fn read(self, word: &str) -> Option<Argument> {
        match self {
            Self::Type => word.parse().ok().filter(|it| *it != Kind::Resource).map(Argument::Type),
            Self::Direction => word.parse().ok().map(Argument::Direction),
            Self::Number => word.parse().ok().map(Argument::Number),
            Self::Team => word.parse().ok().map(Argument::Team),
            Self::Policy => word.parse().ok().map(Argument::Policy),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Function {
    /// Its token in the stored form.
    pub stored: &'static str,
    /// Its name in the readable form, without `u.`.
    pub readable: &'static str,
    pub parameters: &'static [Parameter],
    /// Whether it is about `u`, and so needs a loop around it.
    pub about_unit: bool,
}

impl Function {
    /// Its name as the readable form calls it.
    pub fn called(&self) -> String {
        format!("{}{}", if self.about_unit { "u." } else { "" }, self.readable)
    }
}

const fn of_unit(
    stored: &'static str,
    readable: &'static str,
    parameters: &'static [Parameter],
) -> Function {
    Function { stored, readable, parameters, about_unit: true }
}

const fn of_game(name: &'static str, parameters: &'static [Parameter]) -> Function {
    Function { stored: name, readable: name, parameters, about_unit: false }
}

const fn of_surroundings(name: &'static str, parameters: &'static [Parameter]) -> Function {
    of_unit(name, name, parameters)
}

/// A command or a condition, taken apart into a function and its arguments.
pub trait Call: Sized {
    const FUNCTIONS: &[Function];

    /// `None` if the arguments do not fit the function.
    fn assemble(function: &Function, arguments: &[Argument]) -> Option<Self>;

    /// The function's stored name, and the arguments.
    fn named_parts(&self) -> (&'static str, Vec<Argument>);

    /// The function with this stored or readable name, in any letter case.
    fn function(name: &str) -> Option<&'static Function> {
        let is_named = |it: &&Function| {
            [it.stored, it.readable].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        Self::FUNCTIONS.iter().find(is_named)
    }

    fn parts(&self) -> (&'static Function, Vec<Argument>) {
        let (name, arguments) = self.named_parts();
        let function = Self::FUNCTIONS.iter().find(|function| function.stored == name);
        (function.expect("every call is in its table"), arguments)
    }
}

impl Call for Command {
    const FUNCTIONS: &[Function] = {
        use Parameter::{Direction, Number, Policy, Team, Type};
        &[
            of_unit("Train", "train", &[Type, Direction, Number]),
            of_unit("Build", "build", &[Type, Direction, Number]),
            of_unit("Harvest", "harvest", &[Number]),
            of_unit("Attack", "attack", &[Policy]),
            of_unit("Idle", "idle", &[]),
            of_unit("MoveToUnit", "moveToUnit", &[Team, Policy]),
            of_unit("MoveAway", "moveAway", &[]),
            of_unit("Strike", "strike", &[]),
            of_unit("Hold", "hold", &[]),
            of_unit("Ambush", "ambush", &[]),
            of_unit("Stalk", "stalk", &[]),
            of_unit("KeepDistance", "keepDistance", &[Number]),
        ]
    };

    fn assemble(function: &Function, arguments: &[Argument]) -> Option<Self> {
        use Argument::{Direction, Number, Policy, Team, Type};
        Some(match (function.stored, arguments) {
            ("Train", &[Type(kind), Direction(heading), Number(limit)]) => {
                Self::Train { kind, heading, limit }
            }
            ("Build", &[Type(kind), Direction(heading), Number(limit)]) => {
                Self::Build { kind, heading, limit }
            }
            ("Harvest", &[Number(limit)]) => Self::Harvest { limit },
            ("Attack", &[Policy(policy)]) => Self::Attack { policy },
            ("Idle", []) => Self::Idle,
            ("MoveToUnit", &[Team(team), Policy(policy)]) => Self::MoveToUnit { team, policy },
            ("MoveAway", []) => Self::MoveAway,
            ("Strike", []) => Self::Strike,
            ("Hold", []) => Self::Hold,
            ("Ambush", []) => Self::Ambush,
            ("Stalk", []) => Self::Stalk,
            ("KeepDistance", &[Number(distance)]) => Self::KeepDistance { distance },
            _ => return None,
        })
    }

    fn named_parts(&self) -> (&'static str, Vec<Argument>) {
        use Argument::{Direction, Number, Policy, Team, Type};
        match *self {
            Self::Train { kind, heading, limit } => {
                ("Train", vec![Type(kind), Direction(heading), Number(limit)])
            }
            Self::Build { kind, heading, limit } => {
                ("Build", vec![Type(kind), Direction(heading), Number(limit)])
            }
            Self::Harvest { limit } => ("Harvest", vec![Number(limit)]),
            Self::Attack { policy } => ("Attack", vec![Policy(policy)]),
            Self::Idle => ("Idle", vec![]),
            Self::MoveToUnit { team, policy } => ("MoveToUnit", vec![Team(team), Policy(policy)]),
            Self::MoveAway => ("MoveAway", vec![]),
            Self::Strike => ("Strike", vec![]),
            Self::Hold => ("Hold", vec![]),
            Self::Ambush => ("Ambush", vec![]),
            Self::Stalk => ("Stalk", vec![]),
            Self::KeepDistance { distance } => ("KeepDistance", vec![Number(distance)]),
        }
    }
}

impl Call for Condition {
    const FUNCTIONS: &[Function] = {
        use Parameter::{Number, Type};
        &[
            of_game("HasNumberOfUnits", &[Type, Number]),
            of_game("HasLessNumberOfUnits", &[Type, Number]),
            of_game("OpponentHasNumberOfUnits", &[Type, Number]),
            of_game("HaveQtdUnitsAttacking", &[Number]),
            of_game("HasNumberOfWorkersHarvesting", &[Number]),
            of_surroundings("HasUnitWithinDistanceFromOpponent", &[Number]),
            of_surroundings("HasUnitInOpponentRange", &[]),
            of_surroundings("OpponentHasUnitInPlayerRange", &[]),
            of_surroundings("HasUnitThatKillsInOneAttack", &[]),
            of_surroundings("OpponentHasUnitThatKillsUnitInOneAttack", &[]),
            of_unit("is_Type", "is", &[Type]),
            of_unit("IsBuilder", "isBuilder", &[]),
            of_unit("CanAttack", "canAttack", &[]),
            of_unit("CanHarvest", "canHarvest", &[]),
        ]
    };

    fn assemble(function: &Function, arguments: &[Argument]) -> Option<Self> {
        use Argument::{Number, Type};
        Some(match (function.stored, arguments) {
            ("HasNumberOfUnits", &[Type(kind), Number(count)]) => {
                Self::HasNumberOfUnits { kind, count }
            }
            ("HasLessNumberOfUnits", &[Type(kind), Number(count)]) => {
                Self::HasLessNumberOfUnits { kind, count }
            }
            ("OpponentHasNumberOfUnits", &[Type(kind), Number(count)]) => {
                Self::OpponentHasNumberOfUnits { kind, count }
            }
            ("HaveQtdUnitsAttacking", &[Number(count)]) => Self::HaveQtdUnitsAttacking { count },
            ("HasNumberOfWorkersHarvesting", &[Number(count)]) => {
                Self::HasNumberOfWorkersHarvesting { count }
            }
            ("HasUnitWithinDistanceFromOpponent", &[Number(distance)]) => {
                Self::HasUnitWithinDistanceFromOpponent { distance }
            }
            ("HasUnitInOpponentRange", []) => Self::HasUnitInOpponentRange,
            ("OpponentHasUnitInPlayerRange", []) => Self::OpponentHasUnitInPlayerRange,
            ("HasUnitThatKillsInOneAttack", []) => Self::HasUnitThatKillsInOneAttack,
            ("OpponentHasUnitThatKillsUnitInOneAttack", []) => {
                Self::OpponentHasUnitThatKillsUnitInOneAttack
            }
            ("is_Type", &[Type(kind)]) => Self::IsType { kind },
            ("IsBuilder", []) => Self::IsBuilder,
            ("CanAttack", []) => Self::CanAttack,
            ("CanHarvest", []) => Self::CanHarvest,
            _ => return None,
        })
    }

    fn named_parts(&self) -> (&'static str, Vec<Argument>) {
        use Argument::{Number, Type};
        match *self {
            Self::HasNumberOfUnits { kind, count } => {
                ("HasNumberOfUnits", vec![Type(kind), Number(count)])
            }
            Self::HasLessNumberOfUnits { kind, count } => {
                ("HasLessNumberOfUnits", vec![Type(kind), Number(count)])
            }
            Self::OpponentHasNumberOfUnits { kind, count } => {
                ("OpponentHasNumberOfUnits", vec![Type(kind), Number(count)])
            }
            Self::HaveQtdUnitsAttacking { count } => ("HaveQtdUnitsAttacking", vec![Number(count)]),
            Self::HasNumberOfWorkersHarvesting { count } => {
                ("HasNumberOfWorkersHarvesting", vec![Number(count)])
            }
            Self::HasUnitWithinDistanceFromOpponent { distance } => {
                ("HasUnitWithinDistanceFromOpponent", vec![Number(distance)])
            }
            Self::HasUnitInOpponentRange => ("HasUnitInOpponentRange", vec![]),
            Self::OpponentHasUnitInPlayerRange => ("OpponentHasUnitInPlayerRange", vec![]),
            Self::HasUnitThatKillsInOneAttack => ("HasUnitThatKillsInOneAttack", vec![]),
            Self::OpponentHasUnitThatKillsUnitInOneAttack => {
                ("OpponentHasUnitThatKillsUnitInOneAttack", vec![])
            }
            Self::IsType { kind } => ("is_Type", vec![Type(kind)]),
            Self::IsBuilder => ("IsBuilder", vec![]),
            Self::CanAttack => ("CanAttack", vec![]),
            Self::CanHarvest => ("CanHarvest", vec![]),
        }
    }
}
