//! What commands and conditions do, in English. It follows the interpreter, not the functions'
//! names, several of which mislead.

use super::{Call, Command, Condition, Policy};
use crate::microrts::script::Team;
use crate::microrts::script::phrases::{counted, fewer_than, placed};
use crate::microrts::sim::Kind;

impl Command {
    /// One sentence. `in_loop` says whether a loop encloses the command.
    pub fn english(&self, in_loop: bool) -> String {
        if !in_loop {
            return "Forfeit the game: outside every loop there is no unit to order.".to_owned();
        }
        let is_building = |kind| matches!(kind, Kind::Base | Kind::Barracks);
        let fighter = |verb: &str| format!("This unit, if it can fight and is not busy, {verb}.");
        match *self {
            Self::Build { kind, .. } if !is_building(kind) => {
                format!("Nothing happens: a {} is trained, not built.", noun(kind))
            }
            Self::Train { kind, .. } if is_building(kind) => {
                format!("Nothing happens: a {} is built, not trained.", noun(kind))
            }
            Self::Train { kind, heading, limit } => format!(
                "While you have {}, this unit, if it is a {}, trains one, placed {} if there is room.",
                fewer_than(limit, noun(kind)),
                kind.producer().map_or("producer", noun),
                placed(heading, "itself")
            ),
            Self::Build { kind, heading, limit } => format!(
                "While you have {}, this unit, if it is a worker, builds one, {} if there is room.",
                fewer_than(limit, noun(kind)),
                placed(heading, "itself")
            ),
            Self::Harvest { limit } => format!(
                "This unit, if it is a worker, harvests, up to {} in all.",
                counted(limit, "worker")
            ),
            Self::Attack { policy } => {
                format!("This unit, if it can fight, goes to attack {}.", chosen(policy, "enemy"))
            }
            Self::Idle => {
                "This unit, if it can fight and has an enemy in range, attacks it.".to_owned()
            }
            Self::MoveToUnit { team, policy } => {
                let target = chosen(policy, if team == Team::Ally { "ally" } else { "enemy" });
                format!("This unit, if it can get closer, walks up to {target}.")
            }
            Self::MoveAway => {
                "This unit, if it can get closer, walks back to your farthest base.".to_owned()
            }
            Self::Strike => {
                fighter("strikes the weakest enemy fighter in range that cannot get away")
            }
            Self::Hold => fighter("waits for an enemy that is stepping into range"),
            Self::Ambush => fighter("steps to where it can strike an enemy first"),
            Self::Stalk => fighter("lets a near enemy choose its move first"),
            Self::KeepDistance { distance } => fighter(&format!(
                "steps away from enemy fighters within {}",
                counted(distance, "cell")
            )),
        }
    }
}

impl Condition {
    /// A clause to follow "if". `in_loop` is as in [`Command::english`].
    pub fn english(&self, in_loop: bool) -> String {
        let this_unit = |predicate: &str| format!("this unit {predicate}");
        let clause = match *self {
            Self::HasNumberOfUnits { kind, count } => {
                format!("you have at least {}, counting those ordered", counted(count, noun(kind)))
            }
            Self::HasLessNumberOfUnits { kind, count } => {
                format!("you have {}, counting those ordered", fewer_than(count, noun(kind)))
            }
            Self::OpponentHasNumberOfUnits { kind, count } => {
                format!("the enemy has at least {}", counted(count, noun(kind)))
            }
            Self::HaveQtdUnitsAttacking { count } => {
                format!("you have sent at least {} to attack so far", counted(count, "unit"))
            }
            Self::HasNumberOfWorkersHarvesting { count } => {
                format!("you have sent at least {} to harvest so far", counted(count, "worker"))
            }
            Self::HasUnitWithinDistanceFromOpponent { distance } => {
                this_unit(&format!("is within {} of an enemy", counted(distance, "cell")))
            }
            Self::HasUnitInOpponentRange => this_unit("is in an enemy's attack range"),
            Self::OpponentHasUnitInPlayerRange => this_unit("has an enemy in its attack range"),
            Self::HasUnitThatKillsInOneAttack => {
                this_unit("could kill some enemy, anywhere, in one attack")
            }
            Self::OpponentHasUnitThatKillsUnitInOneAttack => {
                "some enemy, anywhere, could kill this unit in one attack".to_owned()
            }
            Self::IsType { kind } => this_unit(&format!("is a {}", noun(kind))),
            Self::IsBuilder => this_unit("is a worker"),
            Self::CanAttack => this_unit("can fight"),
            Self::CanHarvest => this_unit("can harvest"),
        };
        if self.parts().0.about_unit && !in_loop {
            return format!("{clause} (outside every loop there is no unit, so you forfeit)");
        }
        clause
    }
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Resource => "resource pile",
        Kind::Base => "base",
        Kind::Barracks => "barracks",
        Kind::Worker => "worker",
        Kind::Light => "light unit",
        Kind::Heavy => "heavy unit",
        Kind::Ranged => "ranged unit",
    }
}

fn chosen(policy: Policy, team: &str) -> String {
    match policy {
        Policy::Closest => format!("the closest {team}"),
        Policy::Farthest => format!("the farthest {team}"),
        Policy::LessHealthy => format!("the {team} with the lowest maximum hit points"),
        Policy::MostHealthy => format!("the {team} with the highest maximum hit points"),
        Policy::Strongest => format!("the {team} that deals the most damage"),
        Policy::Weakest => format!("the {team} that deals the least damage"),
    }
}
