//! Fresh games on all the packaged maps, compared in outcome, states and orders.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use rand::Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde_json::json;
use stratagem::microrts::arena::{Arena, Player, Rules};
use stratagem::microrts::bridge::Package;
use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{Bot, DigestRecorder, Game, Map, Simulator, UnitTable};
use stratagem::microrts::space::{ScriptSpace, SpaceSettings};
use stratagem::microrts::synth::Evaluated;
use stratagem::runs::RunView;
use stratagem::seed::{Random, stream};
use strum::VariantArray;

use crate::official;
use crate::random::random_script;

const POOL: usize = 2000;
/// A strong script is the best of this many against the rushes, on the game's map.
const CONTENDERS: usize = 12;
/// Games on maps with more cells than this are cut short, for the official side's sake.
const LARGE_MAP: usize = 32 * 32;
const LARGE_MAP_CYCLES: u32 = 1500;

pub fn run(arena: &Arena, games: usize, seed: u64, runs: &[&str]) -> Result<()> {
    let folder = Package::obtain()?.maps();
    let mut maps = Vec::new();
    for path in map_files(&folder)? {
        maps.push((path.strip_prefix(&folder)?.to_owned(), Map::read(&path)?));
    }
    // On a map with no enemy the game ends at once, and `EnemyDir` crashes the official interpreter.
    maps.retain(|(_, map)| {
        (0..2).all(|side| map.start().units.iter().any(|it| it.owner == Some(side)))
    });
    let mut pool = Vec::new();
    ScriptSpace::new(&SpaceSettings::default())?.generate(seed, |script, _| {
        pool.push(script);
        if pool.len() < POOL { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    for run in runs {
        let evaluations: Vec<Evaluated> =
            RunView::open(Path::new(run))?.records("evaluations.jsonl")?;
        let finishers: Vec<_> =
            evaluations.into_iter().filter(|it| it.win_rate.is_some()).collect();
        let drawn = finishers.choose_multiple(&mut stream(seed, &[]), POOL);
        pool.extend(drawn.map(|it| it.script.clone()));
    }
    let finished = AtomicUsize::new(0);
    let agrees = |number: usize| -> Result<bool> {
        let random = &mut stream(seed, &[number as u64]);
        // Every map once; after that the small ones more often, since they cost less.
        let (name, map) = match maps.get(number) {
            Some(map) => map,
            None => {
                maps.choose_weighted(random, |(_, map)| (cells(map).max(64) as f64).powi(-2))?
            }
        };
        let players = [(); 2].map(|()| player(map, &pool, random));
        let table =
            if random.random_bool(0.2) { UnitTable::Original } else { UnitTable::default() };
        let cycles = if cells(map) > LARGE_MAP { LARGE_MAP_CYCLES } else { map.cycle_limit() };
        let rules = Rules { table, max_cycles: Some(cycles), ..Rules::default() };
        let same = is_exact(arena, map, players.each_ref(), rules)?;
        if !same {
            let [p0, p1] = players.map(|player| player.to_string());
            let case = json!({"id": number, "map": name, "utt": table, "max_cycles": cycles, "p0": p0, "p1": p1});
            println!("{case}");
        }
        let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
        if done.is_multiple_of(100) {
            eprintln!("{done} of {games} games played");
        }
        Ok(same)
    };
    let verdicts: Vec<bool> = (0..games).into_par_iter().map(agrees).collect::<Result<_>>()?;
    let different = verdicts.iter().filter(|&&same| !same).count();
    println!("{games} games on {} maps, {different} different", maps.len().min(games));
    ensure!(different == 0, "the lines above are input for `microrts play --batch`");
    Ok(())
}

fn is_exact(arena: &Arena, map: &Map, players: [&Player; 2], rules: Rules) -> Result<bool> {
    let digest = |rules| -> Result<_> {
        let mut recorder = DigestRecorder::default();
        let played = arena.watch(map, players, rules, |frame| recorder.record(frame))?;
        if let Some(forfeit) = &played.forfeit {
            eprintln!("{forfeit:?}");
        }
        Ok((played.outcome, recorder.finish(played.forfeit.is_some())))
    };
    let (ours, theirs) = (digest(rules)?, digest(official(rules))?);
    Ok(ours == theirs && arena.play(map, players, rules)?.outcome == ours.0)
}

/// A bot, a script of the search space, any script of the language, or a strong one of either.
fn player(map: &Map, pool: &[Script], random: &mut Random) -> Player {
    if random.random_bool(0.25) {
        return Player::Bot(*Bot::VARIANTS.choose(random).expect("there are bots"));
    }
    let (from_pool, mut simulator) = (random.random_bool(0.6), Simulator::new());
    let contenders = if random.random_bool(0.6) { CONTENDERS } else { 1 };
    let scripts = (0..contenders).map(|_| match pool.choose(random) {
        Some(script) if from_pool => script.clone(),
        _ => random_script(random),
    });
    let best = scripts.max_by_key(|script| {
        let games = Bot::RUSHES.map(|bot| simulator.play(&Game::new(map, script, bot)));
        games.iter().map(|it| it.sides[0].material - it.sides[1].material).sum::<f64>() as i64
    });
    Player::Script(best.expect("there is a contender"))
}

fn cells(map: &Map) -> usize {
    map.width() * map.height()
}

fn map_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(map_files(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "xml") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
