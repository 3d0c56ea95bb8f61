//! The function table: how each command and condition is spelt.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use itertools::Itertools;
use smallvec::SmallVec;
use strum::VariantNames;

use super::{Action, Command, Condition, Test};
use crate::microrts::script::{Cursor, MAX_NUMBER};
use crate::source::Diagnostic;

struct Function<T> {
    name: &'static str,
    parameters: &'static str,
    read: fn(&mut Arguments) -> Result<T, Diagnostic>,
}

const COMMANDS: &[Function<Action>] = &[
    Function {
        name: "attack",
        parameters: "TYPE,BEHAVIOUR",
        read: |a| Ok(Action::Attack { units: a.name()?, target: a.name()? }),
    },
    Function {
        name: "build",
        parameters: "BUILDING,LIMIT,DIRECTION",
        read: |a| Ok(Action::Build { building: a.name()?, limit: a.number()?, heading: a.name()? }),
    },
    Function {
        name: "harvest",
        parameters: "COUNT",
        read: |a| Ok(Action::Harvest { workers: a.number()? }),
    },
    Function {
        name: "moveToUnit",
        parameters: "TYPE,TEAM,BEHAVIOUR",
        read: |a| Ok(Action::MoveToUnit { units: a.name()?, team: a.name()?, target: a.name()? }),
    },
    Function {
        name: "train",
        parameters: "TYPE,LIMIT,DIRECTION",
        read: |a| Ok(Action::Train { units: a.name()?, limit: a.number()?, heading: a.name()? }),
    },
    Function {
        name: "moveaway",
        parameters: "TYPE",
        read: |a| Ok(Action::MoveAway { units: a.name()? }),
    },
    Function {
        name: "cluster",
        parameters: "TYPE",
        read: |a| Ok(Action::Cluster { units: a.name()? }),
    },
    Function {
        name: "moveToCoord",
        parameters: "TYPE,X,Y",
        read: |a| Ok(Action::MoveToCoord { units: a.name()?, x: a.number()?, y: a.number()? }),
    },
    Function {
        name: "moveOnceToCoord",
        parameters: "TYPE,COUNT,X,Y",
        read: |a| {
            let (units, count) = (a.name()?, a.number()?);
            Ok(Action::MoveOnceToCoord { units, count, x: a.number()?, y: a.number()? })
        },
    },
];

const CONDITIONS: &[Function<Test>] = &[
    Function {
        name: "HaveEnemiesinUnitsRange",
        parameters: "TYPE",
        read: |a| Ok(Test::EnemiesInUnitsRange { units: a.name()? }),
    },
    Function {
        name: "HaveUnitsinEnemyRange",
        parameters: "TYPE",
        read: |a| Ok(Test::UnitsInEnemyRange { units: a.name()? }),
    },
    Function {
        name: "HaveUnitsStrongest",
        parameters: "TYPE",
        read: |a| Ok(Test::UnitsStrongest { units: a.name()? }),
    },
    Function {
        name: "HaveEnemiesStrongest",
        parameters: "TYPE",
        read: |a| Ok(Test::EnemiesStrongest { units: a.name()? }),
    },
    Function {
        name: "HaveUnitsToDistantToEnemy",
        parameters: "TYPE,DISTANCE",
        read: |a| Ok(Test::UnitsToDistantToEnemy { units: a.name()?, distance: a.number()? }),
    },
    Function {
        name: "HaveQtdUnitsbyType",
        parameters: "TYPE,COUNT",
        read: |a| Ok(Test::QtdUnitsByType { units: a.name()?, count: a.number()? }),
    },
    Function {
        name: "HaveQtdEnemiesbyType",
        parameters: "TYPE,COUNT",
        read: |a| Ok(Test::QtdEnemiesByType { units: a.name()?, count: a.number()? }),
    },
    Function {
        name: "HaveQtdUnitsAttacking",
        parameters: "TYPE,COUNT",
        read: |a| Ok(Test::QtdUnitsAttacking { units: a.name()?, count: a.number()? }),
    },
    Function {
        name: "HaveQtdUnitsHarversting",
        parameters: "COUNT",
        read: |a| Ok(Test::QtdUnitsHarvesting { count: a.number()? }),
    },
    Function {
        name: "IsPlayerInPosition",
        parameters: "DIRECTION",
        read: |a| Ok(Test::PlayerInPosition { direction: a.name()? }),
    },
];

/// Each function's name, its parameters, and whether it is a condition.
pub(crate) fn signatures() -> impl Iterator<Item = (&'static str, &'static str, bool)> {
    let commands = COMMANDS.iter().map(|function| (function.name, function.parameters, false));
    commands.chain(CONDITIONS.iter().map(|function| (function.name, function.parameters, true)))
}

pub(super) fn command(cursor: &mut Cursor) -> Result<Command, Diagnostic> {
    call(cursor, "a command", COMMANDS).map(|(action, per_unit)| Command { action, per_unit })
}

pub(super) fn condition(cursor: &mut Cursor) -> Result<Condition, Diagnostic> {
    call(cursor, "a condition", CONDITIONS).map(|(test, per_unit)| Condition { test, per_unit })
}

/// Reads a call of a function in `table`, and whether it ends with `u`.
fn call<T>(
    cursor: &mut Cursor,
    what: &str,
    table: &[Function<T>],
) -> Result<(T, bool), Diagnostic> {
    let named = |word: &str| table.iter().find(|f| f.name.eq_ignore_ascii_case(word));
    let Some(&Function { name, parameters, read }) = cursor.eat_with(named) else {
        let names: Vec<_> = table.iter().map(|function| function.name).collect();
        return Err(cursor.expected_one_of(what, &names));
    };
    let mut arguments = Arguments { cursor: *cursor, name, parameters, read: 0 };
    let value = read(&mut arguments)?;
    let per_unit = arguments.cursor.eat(",");
    if per_unit {
        arguments.expect("u")?;
    }
    arguments.expect(")")?;
    *cursor = arguments.cursor;
    Ok((value, per_unit))
}

struct Arguments<'a> {
    cursor: Cursor<'a>,
    name: &'static str,
    parameters: &'static str,
    read: usize,
}

impl Arguments<'_> {
    fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.cursor.eat(token) {
            return Ok(());
        }
        let usage = format!("write `{}({}[,u])`", self.name, self.parameters);
        self.cursor.expect(token, &usage)
    }

    fn start_next(&mut self) -> Result<(), Diagnostic> {
        self.read += 1;
        self.expect(if self.read == 1 { "(" } else { "," })
    }

    /// The parameter being read, as in "the TYPE of `attack`".
    fn role(&self) -> String {
        let parameter = self.parameters.split(',').nth(self.read - 1).unwrap_or_default();
        format!("the {parameter} of `{}`", self.name)
    }

    fn name<T: FromStr + VariantNames>(&mut self) -> Result<T, Diagnostic> {
        self.start_next()?;
        let value = self.cursor.eat_with(|word| word.parse().ok());
        value.ok_or_else(|| self.cursor.expected_one_of(&self.role(), T::VARIANTS))
    }

    fn number(&mut self) -> Result<i32, Diagnostic> {
        self.start_next()?;
        let value = self.cursor.eat_with(|word| word.parse().ok().filter(|n| *n <= MAX_NUMBER));
        value.ok_or_else(|| {
            let remedy = format!("write a whole number from 0 to {MAX_NUMBER}");
            self.cursor.expected(&self.role(), remedy)
        })
    }
}

/// A command or condition as it is spelt, but for a last argument `u`.
pub(super) struct Spelling<'a> {
    pub function: &'static str,
    pub arguments: SmallVec<&'a dyn Display, 4>,
}

impl<'a> Spelling<'a> {
    fn new(function: &'static str, arguments: &[&'a dyn Display]) -> Self {
        Self { function, arguments: arguments.into() }
    }

    fn write(&self, f: &mut Formatter, per_unit: bool) -> fmt::Result {
        let end = if per_unit { ",u)" } else { ")" };
        write!(f, "{}({}{end}", self.function, self.arguments.iter().format(","))
    }
}

impl Action {
    pub(super) fn spelling(&self) -> Spelling<'_> {
        let spelt = Spelling::new;
        match self {
            Self::Attack { units, target } => spelt("attack", &[units, target]),
            Self::Build { building, limit, heading } => spelt("build", &[building, limit, heading]),
            Self::Harvest { workers } => spelt("harvest", &[workers]),
            Self::MoveToUnit { units, team, target } => spelt("moveToUnit", &[units, team, target]),
            Self::Train { units, limit, heading } => spelt("train", &[units, limit, heading]),
            Self::MoveAway { units } => spelt("moveaway", &[units]),
            Self::Cluster { units } => spelt("cluster", &[units]),
            Self::MoveToCoord { units, x, y } => spelt("moveToCoord", &[units, x, y]),
            Self::MoveOnceToCoord { units, count, x, y } => {
                spelt("moveOnceToCoord", &[units, count, x, y])
            }
        }
    }
}

impl Test {
    pub(super) fn spelling(&self) -> Spelling<'_> {
        let spelt = Spelling::new;
        match self {
            Self::EnemiesInUnitsRange { units } => spelt("HaveEnemiesinUnitsRange", &[units]),
            Self::UnitsInEnemyRange { units } => spelt("HaveUnitsinEnemyRange", &[units]),
            Self::UnitsStrongest { units } => spelt("HaveUnitsStrongest", &[units]),
            Self::EnemiesStrongest { units } => spelt("HaveEnemiesStrongest", &[units]),
            Self::UnitsToDistantToEnemy { units, distance } => {
                spelt("HaveUnitsToDistantToEnemy", &[units, distance])
            }
            Self::QtdUnitsByType { units, count } => spelt("HaveQtdUnitsbyType", &[units, count]),
            Self::QtdEnemiesByType { units, count } => {
                spelt("HaveQtdEnemiesbyType", &[units, count])
            }
            Self::QtdUnitsAttacking { units, count } => {
                spelt("HaveQtdUnitsAttacking", &[units, count])
            }
            Self::QtdUnitsHarvesting { count } => spelt("HaveQtdUnitsHarversting", &[count]),
            Self::PlayerInPosition { direction } => spelt("IsPlayerInPosition", &[direction]),
        }
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.action.spelling().write(f, self.per_unit)
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.test.spelling().write(f, self.per_unit)
    }
}
