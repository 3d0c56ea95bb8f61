//! The tasks are balanced, and give nothing away.

use itertools::Itertools;
use stratagem::microrts::study::{Letter, Misreading, Scene, Study, Task};
use strum::VariantArray;

use super::STUDY;

#[test]
fn every_cell_of_the_design_has_one_task() {
    let cell = |task: &Task| {
        let text = task.script.to_string();
        (task.script.instructions(), ["for(", "if(", "if(!", "else("].map(|it| text.contains(it)))
    };
    assert_eq!(STUDY.tasks.iter().map(cell).unique().count(), 24);
    let all = STUDY.tasks.iter().map(|task| &task.script).join(" ");
    for command in ["attack(", "build(", "harvest(", "moveToUnit(", "train(", "moveaway("] {
        assert!(all.matches(command).count() >= 6, "{command}");
    }
}

#[test]
fn one_choice_is_correct_and_all_four_differ() {
    for task in &STUDY.tasks {
        let mistakes = task.choices.iter().map(|choice| choice.misreadings.len()).sorted();
        assert_eq!(mistakes.collect_vec(), [0, 1, 1, 2]);
        for [a, b] in task.choices.iter().array_combinations() {
            assert!(a.scene.differs_visibly(&b.scene));
        }
        for scene in task.choices.iter().map(|choice| &choice.scene) {
            assert!(scene.figures.iter().map(|it| (it.x, it.y)).all_unique());
        }
        let missed = task.choices.iter().any(|it| it.misreadings == [Misreading::NegationMissed]);
        assert_eq!(missed, task.script.to_string().contains('!'));
    }
}

#[test]
fn guessing_by_letter_or_by_look_does_not_pay() {
    for &letter in Letter::VARIANTS {
        assert_eq!(STUDY.tasks.iter().filter(|task| task.is_correct(letter)).count(), 6);
    }
    let cues: [fn(&Scene, &Task) -> u32; 5] = [
        |scene, task| task.choices.iter().map(|other| scene.distance(&other.scene)).sum(),
        |scene, task| scene.distance(&task.start),
        |scene, _| scene.figures.len() as u32,
        |scene, _| scene.figures.iter().map(|it| u32::from(it.x)).sum(),
        |scene, _| scene.figures.iter().map(|it| u32::from(it.y)).sum(),
    ];
    for (number, (cue, sign)) in cues.into_iter().cartesian_product([-1, 1]).enumerate() {
        let chance = |task: &Task| {
            let best =
                task.choices.iter().max_set_by_key(|it| sign * i64::from(cue(&it.scene, task)));
            best.iter().filter(|it| it.misreadings.is_empty()).count() as f64 / best.len() as f64
        };
        let rate = STUDY.tasks.iter().map(chance).sum::<f64>() / 24.0;
        // Tasks are not picked to balance the last cue. Chance passes half one time in 500.
        let most = if number < 8 { 0.4 } else { 0.51 };
        assert!(rate < most, "guesser {number} gets {rate}");
    }
}

#[test]
fn the_seed_decides_the_study() {
    let [first, again, other] = [3, 3, 4].map(|seed| Study::make(2, seed).unwrap());
    assert_eq!(first, again);
    assert_ne!(first.id, other.id);
}
