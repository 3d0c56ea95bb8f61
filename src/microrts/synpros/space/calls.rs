//! SynProS's commands and conditions as calls of the space, and back.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use strum::VariantNames;

use crate::microrts::script::{Direction, Heading, Team};
use crate::microrts::space::call::{name_value, number_value, term_for};
use crate::microrts::space::{Call, Function};
use crate::microrts::synpros::functions::Spelling;
use crate::microrts::synpros::{Action, Behaviour, Building, Test, Units, signatures};
use crate::solver::Term;

pub static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    // Parameters that no function has two of share a name, which keeps the ground program small.
    let parameter = |name: &str| match name {
        "BUILDING" => Term::constant("type"),
        "LIMIT" | "COUNT" | "DISTANCE" => Term::constant("number"),
        _ => Term::constant(&name.to_lowercase()),
    };
    let function = |(name, parameters, is_condition): (_, &str, _)| {
        let parameters = parameters.split(',').map(parameter).collect();
        Function { name, term: term_for(name), parameters, is_condition, may_take_u: true }
    };
    signatures().map(function).collect()
});

pub fn value(function: &Function, parameter: Term, word: &str) -> Result<Term, String> {
    fn named<T: FromStr + Display + VariantNames>(word: &str) -> Result<Term, String> {
        name_value(word.parse::<T>().ok(), T::VARIANTS)
    }
    match (parameter.name(), function.name) {
        ("type", "build") => named::<Building>(word),
        ("type", _) => named::<Units>(word),
        ("direction", "IsPlayerInPosition") => named::<Direction>(word),
        ("direction", _) => named::<Heading>(word),
        ("behaviour", _) => named::<Behaviour>(word),
        ("team", _) => named::<Team>(word),
        _ => number_value(word),
    }
}

pub(super) fn call_of(Spelling { function, arguments }: Spelling) -> Call {
    let function = Function::among(&FUNCTIONS, function).expect("the table is the same");
    Call::new(function, arguments.into_iter().map(term_for))
}

fn name<T: FromStr>(call: &Call, parameter: &str) -> Option<T> {
    call.argument(parameter)?.name().parse().ok()
}

/// `None` if the call has a hole.
pub fn action(call: &Call) -> Option<Action> {
    let number = |parameter| call.argument(parameter)?.as_number();
    let (units, count) = (name(call, "type"), number("number"));
    let (target, heading) = (name(call, "behaviour"), name(call, "direction"));
    Some(match call.function?.name {
        "attack" => Action::Attack { units: units?, target: target? },
        "build" => {
            Action::Build { building: name(call, "type")?, limit: count?, heading: heading? }
        }
        "harvest" => Action::Harvest { workers: count? },
        "moveToUnit" => {
            Action::MoveToUnit { units: units?, team: name(call, "team")?, target: target? }
        }
        "train" => Action::Train { units: units?, limit: count?, heading: heading? },
        "moveaway" => Action::MoveAway { units: units? },
        "cluster" => Action::Cluster { units: units? },
        "moveToCoord" => Action::MoveToCoord { units: units?, x: number("x")?, y: number("y")? },
        "moveOnceToCoord" => Action::MoveOnceToCoord {
            units: units?,
            count: count?,
            x: number("x")?,
            y: number("y")?,
        },
        _ => return None,
    })
}

/// `None` if the call has a hole.
pub fn test(call: &Call) -> Option<Test> {
    let (units, count) = (name(call, "type"), call.argument("number").and_then(Term::as_number));
    Some(match call.function?.name {
        "HaveEnemiesinUnitsRange" => Test::EnemiesInUnitsRange { units: units? },
        "HaveUnitsinEnemyRange" => Test::UnitsInEnemyRange { units: units? },
        "HaveUnitsStrongest" => Test::UnitsStrongest { units: units? },
        "HaveEnemiesStrongest" => Test::EnemiesStrongest { units: units? },
        "HaveUnitsToDistantToEnemy" => {
            Test::UnitsToDistantToEnemy { units: units?, distance: count? }
        }
        "HaveQtdUnitsbyType" => Test::QtdUnitsByType { units: units?, count: count? },
        "HaveQtdEnemiesbyType" => Test::QtdEnemiesByType { units: units?, count: count? },
        "HaveQtdUnitsAttacking" => Test::QtdUnitsAttacking { units: units?, count: count? },
        "HaveQtdUnitsHarversting" => Test::QtdUnitsHarvesting { count: count? },
        "IsPlayerInPosition" => Test::PlayerInPosition { direction: name(call, "direction")? },
        _ => return None,
    })
}
