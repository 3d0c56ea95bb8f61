//! What the competition allows: its function table, which is narrower than the official compiler.

use itertools::Itertools;

use super::{Action, Command, Condition, Program, Statement, Step, Test, Units};
use crate::microrts::script::Heading;

impl Program {
    /// The commands and conditions that the competition's function table lacks, as written, in
    /// reading order and each once. Only a script without any is a competition entry.
    pub fn outside_table(&self) -> Vec<String> {
        let mut outside = Vec::new();
        for statement in &self.statements {
            let (steps, in_loop) = match statement {
                Statement::Step(step) => (std::slice::from_ref(step), false),
                Statement::For(steps) => (steps.as_slice(), true),
            };
            for step in steps {
                if let Step::If(branch) = step
                    && !branch.condition.is_in_table(in_loop)
                {
                    outside.push(branch.condition.to_string());
                }
                let commands = step.commands().filter(|command| !command.is_in_table(in_loop));
                outside.extend(commands.map(Command::to_string));
            }
        }
        outside.into_iter().unique().collect()
    }
}

fn up_to(most: i32, number: i32) -> bool {
    (1..=most).contains(&number)
}

impl Command {
    fn is_in_table(&self, in_loop: bool) -> bool {
        let is_listed = match self.action {
            Action::Attack { units, .. }
            | Action::MoveToUnit { units, .. }
            | Action::MoveAway { units } => units != Units::All,
            Action::Build { limit, heading, .. } => up_to(2, limit) && heading != Heading::EnemyDir,
            Action::Harvest { workers } => up_to(4, workers),
            Action::Train { units, limit, .. } => units != Units::All && up_to(10, limit),
            Action::Cluster { .. }
            | Action::MoveToCoord { .. }
            | Action::MoveOnceToCoord { .. } => false,
        };
        let takes_u = !matches!(self.action, Action::Train { .. });
        is_listed && self.per_unit == (in_loop && takes_u)
    }
}

impl Condition {
    fn is_in_table(&self, in_loop: bool) -> bool {
        let (units, number, takes_u) = match self.test {
            Test::EnemiesInUnitsRange { units }
            | Test::UnitsInEnemyRange { units }
            | Test::UnitsStrongest { units }
            | Test::EnemiesStrongest { units } => (units, 1, true),
            Test::UnitsToDistantToEnemy { units, distance } => (units, distance, true),
            Test::QtdUnitsByType { units, count }
            | Test::QtdEnemiesByType { units, count }
            | Test::QtdUnitsAttacking { units, count } => (units, count, false),
            Test::QtdUnitsHarvesting { count } => (Units::Worker, count, false),
            Test::PlayerInPosition { .. } => return false,
        };
        units != Units::All && up_to(10, number) && self.per_unit == (in_loop && takes_u)
    }
}
