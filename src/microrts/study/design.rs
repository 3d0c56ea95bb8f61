//! The factorial design, and possible tasks for each of its cells.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::misreading::Slip;
use super::scene::random_position;
use super::{Choice, Scene, StudyError, Task};
use crate::microrts::sim::{Map, Simulator};
use crate::microrts::space::{ScriptSpace, SpaceSettings};
use crate::microrts::synpros::{Program, Step};
use crate::seed::{Random, stream};
use crate::source::Source;

const SIZES: [usize; 3] = [5, 8, 11];
const BRANCHINGS: [&str; 4] = ["none", "plain", "negated", "two_way"];
/// Each size, with and without a loop, with each branching.
pub const CELLS: usize = SIZES.len() * 2 * BRANCHINGS.len();

/// How many tasks are made for each one that is used.
const CANDIDATES: usize = 10;
const SCRIPTS_PER_CANDIDATE: usize = 40;
const POSITIONS_PER_SCRIPT: usize = 12;

/// For each of `tasks` places in the study, the tasks that could fill it. Each has its correct
/// choice first. Places take the cells in turn, in an order that keeps short studies balanced.
pub fn candidates(tasks: usize, seed: u64) -> Result<Vec<Vec<Task>>, StudyError> {
    let by_cell = (0..tasks.min(CELLS)).into_par_iter().map(|cell| {
        let space = &space_of(cell)?;
        let places = (tasks - cell).div_ceil(CELLS);
        let found = tasks_in(space, places * CANDIDATES, &mut stream(seed, &[cell as u64]))?;
        if found.len() < places {
            return Err(StudyError::TooFewTasks);
        }
        let share = |place| found.iter().skip(place).step_by(places).cloned().collect_vec();
        Ok((0..places).map(share).collect_vec())
    });
    Ok(by_cell.collect::<Result<Vec<_>, _>>()?.concat())
}

fn space_of(cell: usize) -> Result<ScriptSpace, StudyError> {
    // 3 and 8 have no common factor, so 24 numbers in a row give every combination.
    let (size, loops, branching) = (SIZES[cell % 3], (cell + cell / 4) % 2, BRANCHINGS[cell % 4]);
    let facts =
        format!("wanted_size({size}). wanted_loops({loops}). wanted_branching({branching}).");
    let design = Source::new("asp/study/design.lp", include_str!("../../../asp/study/design.lp"));
    let present = ["Base", "Barrack", "Worker", "Light", "Heavy", "Ranged"];
    Ok(ScriptSpace::new(&SpaceSettings {
        constraints: vec![design, Source::new("cell", &facts)],
        max_instructions: size,
        starts_with: present.map(String::from).to_vec(),
        pair_features: false,
        ..SpaceSettings::default()
    })?)
}

fn tasks_in(
    space: &ScriptSpace,
    wanted: usize,
    random: &mut Random,
) -> Result<Vec<Task>, StudyError> {
    let (mut tasks, mut tried, mut simulator) = (Vec::new(), 0, Simulator::new());
    space.generate(random.random(), |script, _| {
        tried += 1;
        tasks.extend((0..POSITIONS_PER_SCRIPT).find_map(|_| {
            task_for(script.as_synpros()?, &random_position(random), &mut simulator, random)
        }));
        let enough = tasks.len() == wanted || tried == wanted * SCRIPTS_PER_CANDIDATE;
        if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(tasks)
}

/// The wrong choices come from two slips, each alone and both together. Three unrelated slips
/// would each differ from the truth in one way, and leave it as the choice most like the others.
fn task_for(
    script: &Program,
    map: &Map,
    simulator: &mut Simulator,
    random: &mut Random,
) -> Option<Task> {
    let mut choice = |slips: &[Slip]| {
        let misread = slips.iter().fold(script.clone(), |script, slip| slip.apply(&script));
        let misreadings = slips.iter().map(|slip| slip.misreading).collect();
        Some(Choice { misreadings, scene: Scene::after(&misread, map, simulator)? })
    };
    let truth = choice(&[])?;
    let mut slips = Slip::all(script);
    slips.shuffle(random);
    slips.sort_by_key(|slip| !slip.is_about_flow());
    let mut telling =
        slips.into_iter().filter_map(|slip| Some((slip, choice(&[slip])?))).collect_vec();
    telling.retain(|(_, wrong)| wrong.scene.differs_visibly(&truth.scene));
    // A task with an `if` has to turn on that `if`.
    let branches = script.steps().any(|step| matches!(step, Step::If(_)));
    let first = telling.iter().find(|(slip, _)| !branches || slip.is_about_branch())?;
    let choices = telling.iter().find_map(|second| {
        let both = choice(&[first.0, second.0])?;
        let choices = [truth.clone(), first.1.clone(), second.1.clone(), both];
        let mut pairs = choices.iter().array_combinations();
        pairs.all(|[a, b]| a.scene.differs_visibly(&b.scene)).then_some(choices)
    })?;
    Some(Task { id: String::new(), script: script.clone(), start: Scene::start_of(map), choices })
}
