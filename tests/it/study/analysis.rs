//! The analysis finds what was planted, and nothing else.

use stratagem::microrts::study::{Analysis, Factor, Letter, Planted, analyse};
use strum::VariantArray;

use super::STUDY;

fn analysed(planted: Option<Planted>, seed: u64) -> Analysis {
    analyse(&STUDY, &STUDY.simulate(40, planted, seed), 99, seed).unwrap()
}

fn findings(analysis: &Analysis) -> Vec<Factor> {
    analysis.importances.iter().filter(|it| it.p_value <= 0.05).map(|it| it.factor).collect()
}

#[test]
fn a_planted_factor_is_recovered() {
    for factor in [Factor::Negations, Factor::Instructions, Factor::Programming] {
        let analysis = analysed(Some(Planted { factor, effect: -0.4 }), 1);
        assert_eq!((analysis.importances[0].factor, findings(&analysis)), (factor, vec![factor]));
        assert!(analysis.cross_validation.p_value <= 0.05 && analysis.simulated);
    }
}

#[test]
fn random_answers_give_no_finding() {
    for seed in 1..=3 {
        let analysis = analysed(None, seed);
        assert_eq!(findings(&analysis), []);
        assert!((analysis.cross_validation.balanced_accuracy - 0.5).abs() < 0.05);
    }
}

#[test]
fn the_model_grades_scripts_even_where_most_answers_are_correct() {
    let planted = Planted { factor: Factor::Instructions, effect: -0.3 };
    let model = analyse(&STUDY, &STUDY.simulate(300, Some(planted), 1), 1, 1).unwrap().model;
    for (size, expected) in [(5, 0.75), (8, 0.6), (11, 0.45)] {
        let task = STUDY.tasks.iter().find(|task| task.script.instructions() == size).unwrap();
        assert!((model.score(&task.script) - expected).abs() < 0.06, "{size}\n{model}");
    }
}

fn least_leaf(tree: &serde_json::Value) -> u64 {
    match tree.get("split") {
        Some(split) => least_leaf(&split["below"]).min(least_leaf(&split["above"])),
        None => tree["answers"].as_u64().unwrap(),
    }
}

#[test]
fn one_odd_person_gets_no_leaf_of_their_own() {
    let mut participants = STUDY.simulate(60, None, 1);
    for (number, participant) in participants.iter_mut().enumerate() {
        participant.experience.programming = if number == 0 { 0 } else { 4 };
        for (task, answer) in &mut participant.answers {
            if number > 0 && (number + task) % 20 != 0 {
                let mut letters = Letter::VARIANTS.iter().copied();
                answer.choice = letters.find(|it| STUDY.tasks[*task].is_correct(*it)).unwrap();
            }
        }
    }
    let analysis = analyse(&STUDY, &participants, 1, 1).unwrap();
    let model = serde_json::to_value(&analysis.model).unwrap();
    assert!(least_leaf(&model["tree"]) >= analysis.answers as u64 / 20, "{}", analysis.model);
}
