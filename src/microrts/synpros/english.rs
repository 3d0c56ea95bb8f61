//! What commands and conditions do, in English. It follows the interpreter, not the functions'
//! names, several of which mislead.

use super::{Action, Behaviour, Building, Command, Condition, Test, Units};
use crate::microrts::script::phrases::{counted, fewer_than, placed};
use crate::microrts::script::{Direction, Team};

impl Command {
    /// One sentence. `in_loop` says whether the command stands in `for(u)`; elsewhere `u` is
    /// ignored.
    pub fn english(&self, in_loop: bool) -> String {
        let per_unit = self.per_unit && in_loop;
        let order = |units, verb: &str| ordered(units, per_unit, verb);
        match self.action {
            Action::Attack { units, target } => {
                order(units, &format!("goes to attack {}", chosen(target, "enemy")))
            }
            Action::MoveToUnit { units, team: Team::Ally, target: Behaviour::Closest } => {
                order(units, "gets no order here, since its closest ally is itself")
            }
            Action::MoveToUnit { units, team, target } => {
                let target = chosen(target, if team == Team::Ally { "ally" } else { "enemy" });
                order(units, &format!("walks to within its attack range of {target}"))
            }
            Action::MoveAway { units } => order(units, "walks back to your farthest base"),
            Action::Harvest { workers } if per_unit => format!(
                "Keep a team of up to {}; if this unit is in it, it harvests.",
                counted(workers, "worker")
            ),
            Action::Harvest { workers } => {
                format!("Keep a team of up to {} harvesting.", counted(workers, "worker"))
            }
            Action::Train { units, limit, heading } => format!(
                "While you have {}, train one, placed {} if there is room.",
                fewer_than(limit, noun(units)),
                placed(heading, "the building")
            ),
            Action::Build { building, limit, heading } => format!(
                "While you have {}, {} builds one {}.",
                fewer_than(limit, if building == Building::Base { "base" } else { "barracks" }),
                if per_unit { "this unit, if it is an empty-handed worker," } else { "a worker" },
                placed(heading, "itself")
            ),
            Action::Cluster { units } => {
                ordered(units, false, "walks towards the centre of those that are idle")
            }
            Action::MoveToCoord { units, x, y } => {
                order(units, &format!("walks up to cell ({x}, {y})"))
            }
            Action::MoveOnceToCoord { units, count, x, y } => format!(
                "Send up to {} towards cell ({x}, {y}), until one has stood on it.",
                counted(count, noun(units))
            ),
        }
    }
}

impl Condition {
    /// A clause to follow "if". `in_loop` is as in [`Command::english`].
    pub fn english(&self, in_loop: bool) -> String {
        let one = |units, predicate: &str| {
            if self.per_unit && in_loop {
                format!("this unit is a {} that {predicate}", noun(units))
            } else {
                format!("one of your {}s {predicate}", noun(units))
            }
        };
        match self.test {
            Test::EnemiesInUnitsRange { units } => one(units, "has an enemy in its attack range"),
            Test::UnitsInEnemyRange { units } => one(units, "is in an enemy's attack range"),
            Test::UnitsStrongest { units } => {
                one(units, "deals more damage than some enemy, anywhere, has hit points left")
            }
            Test::EnemiesStrongest { units } => {
                one(units, "has fewer hit points left than some enemy, anywhere, deals in damage")
            }
            Test::UnitsToDistantToEnemy { units, distance } => {
                one(units, &format!("is within {} of an enemy", counted(distance, "cell")))
            }
            Test::QtdUnitsByType { units, count } => {
                format!("you have at least {}", counted(count, noun(units)))
            }
            Test::QtdEnemiesByType { units, count } => {
                format!("the enemy has at least {}", counted(count, noun(units)))
            }
            Test::QtdUnitsAttacking { units, count } => {
                format!("you have at least {} sent to attack", counted(count, noun(units)))
            }
            Test::QtdUnitsHarvesting { count } => {
                format!("you have at least {} harvesting", counted(count, "worker"))
            }
            Test::PlayerInPosition { direction } => {
                format!("your base is in the {} half of the map", half(direction))
            }
        }
    }
}

/// Orders to walk or attack pass over workers that carry a resource.
fn ordered(units: Units, per_unit: bool, verb: &str) -> String {
    let (article, adjective) = match units {
        Units::Worker | Units::All => ("an", "empty-handed "),
        _ => ("a", ""),
    };
    let noun = noun(units);
    if per_unit {
        format!("This unit, if it is {article} {adjective}{noun}, {verb}.")
    } else {
        format!("Each {adjective}{noun} {verb}.")
    }
}

fn noun(units: Units) -> &'static str {
    match units {
        Units::Worker => "worker",
        Units::Light => "light unit",
        Units::Ranged => "ranged unit",
        Units::Heavy => "heavy unit",
        Units::All => "mobile unit",
    }
}

fn chosen(target: Behaviour, team: &str) -> String {
    match target {
        Behaviour::Closest => format!("the closest {team}"),
        Behaviour::Farthest => format!("the farthest {team}"),
        Behaviour::LessHealthy => format!("the {team} with the lowest maximum hit points"),
        Behaviour::MostHealthy => format!("the {team} with the highest maximum hit points"),
        Behaviour::Strongest => format!("the {team} that deals the most damage"),
        Behaviour::Weakest => format!("the {team} that deals the least damage"),
    }
}

fn half(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "top",
        Direction::Down => "bottom",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}
