use std::collections::HashSet;

use stratagem::microrts::sim::{Bot, Game, Map, Simulator};
use stratagem::microrts::synth::{Evaluated, SynthRun};
use stratagem::runs::RunView;

use super::{RUSHES, synth};
use crate::support::json;

#[test]
fn generated_maps_differ_and_can_be_won_from_both_sides() {
    let (mut simulator, mut sizes) = (Simulator::new(), HashSet::new());
    for number in 5_000..5_040 {
        let map = Map::generated(number);
        let places: HashSet<_> = map.start().units.iter().map(|unit| (unit.x, unit.y)).collect();
        assert_eq!(places.len(), map.start().units.len(), "{number}");
        assert!(places.iter().all(|(x, y)| !map.is_wall((*x).into(), (*y).into())), "{number}");
        assert_eq!(
            simulator.play(&Game::new(&map, Bot::WorkerRush, Bot::PassiveAI)).winner,
            Some(0)
        );
        assert_eq!(
            simulator.play(&Game::new(&map, Bot::PassiveAI, Bot::WorkerRush)).winner,
            Some(1)
        );
        sizes.insert(map.width());
    }
    assert!(sizes.len() > 10);
}

#[test]
fn the_prior_makes_first_proposals_better_on_maps_that_it_never_saw() {
    let folder = tempfile::tempdir().unwrap();
    for language in ["synpros", "microlanguage"] {
        let first_fitness = |without: &str| -> f32 {
            let each = (5_000..5_006).map(|number| {
                let out = format!("{language}-{without}-{number}");
                let options = format!(
                    "--map generated{number} --language {language} --opponents {RUSHES} --games 150 \
                     --without {without} --no-referee"
                );
                synth(folder.path(), &out, &options);
                let view = RunView::open(&folder.path().join(out)).unwrap();
                let lines: Vec<Evaluated> = view.records("evaluations.jsonl").unwrap();
                lines.iter().map(|line| line.fitness).sum::<f32>() / lines.len() as f32
            });
            each.sum()
        };
        let (with, without) = (first_fitness("nothing"), first_fitness("prior"));
        assert!(with > without, "{language}: {with} {without}");
    }
}

#[test]
fn a_fitted_prior_gives_each_map_its_own_weights() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), &["microrts", "prior", "--maps", "4", "--games", "1500", "-o", "mine.lp"]);
    let weights = |map: &str| {
        let options =
            format!("--map {map} --model mine.lp --opponents PassiveAI --games 2 --no-referee");
        synth(folder.path(), map, &options);
        SynthRun::load(&RunView::open(&folder.path().join(map)).unwrap()).unwrap().weights
    };
    let (near, far) = (weights("builtin8x8"), weights("builtin32x32"));
    assert!(near.len() > 10 && near != far, "{near:?}");
}
