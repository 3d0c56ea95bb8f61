//! The study's questionnaire.

use askama::Template;
use serde_json::json;
use strum::VariantArray;

use super::listing::Listing;
use crate::microrts::sim::{Kind, Stats, UnitTable};
use crate::microrts::study::{EXPERIENCE_LEVELS, FORMAT, HORIZON, Scene, Study};
use crate::microrts::synpros::{Command, Condition};
use crate::report::ReportError;

const QUESTIONS: [(&str, &str); 2] = [
    ("programming", "How much experience of programming do you have?"),
    ("rts", "How much have you played real-time strategy games?"),
];

const COMMANDS: [&str; 6] = [
    "attack(Light,closest)",
    "moveToUnit(Heavy,Ally,farthest)",
    "moveaway(Ranged)",
    "harvest(2)",
    "train(Worker,3,Up)",
    "build(Barrack,2,Left)",
];

const CONDITIONS: [&str; 9] = [
    "HaveQtdUnitsbyType(Worker,2)",
    "HaveQtdEnemiesbyType(Light,1)",
    "HaveQtdUnitsAttacking(Worker,2)",
    "HaveQtdUnitsHarversting(1)",
    "HaveEnemiesinUnitsRange(Ranged)",
    "HaveUnitsinEnemyRange(Light)",
    "HaveUnitsToDistantToEnemy(Heavy,4)",
    "HaveUnitsStrongest(Light)",
    "HaveEnemiesStrongest(Worker)",
];

#[derive(Template)]
#[template(path = "questionnaire.html")]
struct Questionnaire<'a> {
    data: String,
    tasks: Vec<(&'a str, Listing)>,
    questions: [(&'a str, &'a str); 2],
    levels: [&'a str; 5],
    horizon: u32,
    types: Vec<(Kind, &'a Stats)>,
    examples: Vec<(&'a str, String)>,
}

/// The page that participants fill in. It does not hold the answers.
pub fn questionnaire(study: &Study) -> Result<String, ReportError> {
    let shown = study.tasks.iter().map(|task| {
        let choices = task.choices.each_ref().map(|choice| &choice.scene);
        json!({"id": task.id, "start": task.start, "choices": choices})
    });
    let shown: Vec<_> = shown.collect();
    let commands = COMMANDS.map(|call| Ok((call, call.parse::<Command>()?.english(false))));
    let conditions = CONDITIONS
        .map(|call| Ok((call, format!("True if {}.", call.parse::<Condition>()?.english(false)))));
    let page = Questionnaire {
        data: json!({"format": FORMAT, "id": study.id, "side": Scene::SIDE, "tasks": shown})
            .to_string(),
        tasks: study
            .tasks
            .iter()
            .map(|task| (task.id.as_str(), Listing::of(&task.script.clone().into())))
            .collect(),
        questions: QUESTIONS,
        levels: EXPERIENCE_LEVELS,
        horizon: HORIZON,
        types: Kind::VARIANTS[1..].iter().map(|&it| (it, UnitTable::default().stats(it))).collect(),
        examples: commands.into_iter().chain(conditions).collect::<Result<_, ReportError>>()?,
    };
    Ok(page.render()?)
}
