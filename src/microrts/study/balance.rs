//! Picking tasks so that guessing by looks does not pay, and all functions get their turn.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Figure, Scene, Task};
use crate::microrts::synpros::Step;

const PASSES: usize = 4;
/// How much an uneven use of functions counts against a guesser's edge.
const COVERAGE_WEIGHT: f64 = 0.02;

/// What a task adds to the sums that should be small: each guesser's edge, each function's uses.
type Profile = BTreeMap<String, f64>;

/// One task from each list, by coordinate descent on the sum of squares of the profiles' totals.
pub fn choose(candidates: Vec<Vec<Task>>) -> Vec<Task> {
    let profiles =
        candidates.iter().map(|tasks| tasks.iter().map(profile).collect_vec()).collect_vec();
    let mut chosen = vec![None; candidates.len()];
    let mut totals = Profile::new();
    let add = |totals: &mut Profile, profile: &Profile, sign: f64| {
        for (name, value) in profile {
            *totals.entry(name.clone()).or_default() += sign * value;
        }
    };
    for place in (0..candidates.len()).cycle().take(PASSES * candidates.len()) {
        if let Some(before) = chosen[place] {
            add(&mut totals, &profiles[place][before], -1.0);
        }
        let growth = |profile: &Profile| -> f64 {
            profile
                .iter()
                .map(|(name, it)| it * (it + 2.0 * totals.get(name).unwrap_or(&0.0)))
                .sum()
        };
        let best = profiles[place].iter().map(growth).position_min_by(f64::total_cmp).unwrap_or(0);
        add(&mut totals, &profiles[place][best], 1.0);
        chosen[place] = Some(best);
    }
    candidates
        .into_iter()
        .zip(chosen)
        .map(|(mut tasks, at)| tasks.swap_remove(at.unwrap_or(0)))
        .collect()
}

fn profile(task: &Task) -> Profile {
    let mut profile = Profile::new();
    let looks = task.choices.each_ref().map(|choice| looks(&choice.scene, task));
    for (cue, &truth) in looks[0].iter().enumerate() {
        // The truth is at each rank a quarter of the time if the cue is worthless.
        let below = looks.iter().filter(|it| it[cue] < truth).count();
        let tied = looks.iter().filter(|it| it[cue] == truth).count();
        for rank in 0..4 {
            let chance =
                if (below..below + tied).contains(&rank) { 1.0 / tied as f64 } else { 0.0 };
            profile.insert(format!("cue {cue} rank {rank}"), chance - 0.25);
        }
    }
    let conditions = task.script.steps().filter_map(|step| match step {
        Step::If(branch) => Some(branch.condition.to_string()),
        Step::Command(_) => None,
    });
    let commands = task.script.commands().map(|it| (it.to_string(), COVERAGE_WEIGHT.sqrt()));
    for (call, weight) in commands.chain(conditions.map(|it| (it, 0.5))) {
        let name = call.split('(').next().unwrap_or_default();
        *profile.entry(name.to_owned()).or_default() += weight;
    }
    profile
}

/// What can be seen in a choice without reading the script.
fn looks(scene: &Scene, task: &Task) -> [u32; 6] {
    let count = |wanted: fn(&&Figure) -> bool| scene.figures.iter().filter(wanted).count() as u32;
    [
        task.choices.iter().map(|other| scene.distance(&other.scene)).sum(),
        scene.distance(&task.start),
        count(|it| it.origin.is_none()),
        count(|it| it.origin.is_some_and(|origin| origin != (it.x, it.y))),
        count(|it| it.owner == Some(1) && it.health == 1.0),
        // The enemy is on the right, so this is how far the attack has come.
        scene.figures.iter().map(|it| u32::from(it.x)).sum(),
    ]
}
