//! Fresh games on all the packaged maps.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use stratagem::microrts::arena::{Player, Rules};
use stratagem::microrts::bridge::Package;
use stratagem::microrts::script::{LanguageName, Script};
use stratagem::microrts::sim::{Bot, Game, Map, Simulator, UnitTable};
use stratagem::microrts::space::{Grammar, ScriptSpace, SpaceSettings};
use stratagem::seed::{Random, stream};
use strum::VariantArray;

use crate::random::{random_program, random_script};

const POOL: usize = 2000;
/// A strong script is the best of this many against the rushes, on the game's map.
const CONTENDERS: usize = 12;
/// Games on maps with more cells than this are cut short, for the peer's sake.
const LARGE_MAP: usize = 32 * 32;
const LARGE_MAP_CYCLES: u32 = 1500;

pub struct Case {
    /// The map, and its path under the package's maps.
    pub map: Arc<(PathBuf, Map)>,
    pub players: [Player; 2],
    pub rules: Rules,
    /// Whether both players are scripts that the search produced.
    pub is_from_search: bool,
}

impl Case {
    /// The case as a line of a batch.
    pub fn line(&self, id: usize) -> Value {
        let [p0, p1] = self.players.each_ref().map(|player| {
            let program = player.script().and_then(Script::as_microlanguage);
            program.map_or_else(|| player.to_string(), |program| program.stored())
        });
        let Rules { table, max_cycles, id_offset, .. } = self.rules;
        json!({"id": id, "map": self.map.0, "utt": table, "max_cycles": max_cycles,
               "id_offset": id_offset, "p0": p0, "p1": p1})
    }
}

/// `files` hold more scripts of the search, such as a run's candidates.
pub fn draw(language: LanguageName, games: usize, seed: u64, files: &[&str]) -> Result<Vec<Case>> {
    let folder = Package::obtain()?.maps();
    let mut maps = Vec::new();
    for path in map_files(&folder)? {
        maps.push(Arc::new((path.strip_prefix(&folder)?.to_owned(), Map::read(&path)?)));
    }
    // On a map with no enemy the game ends at once, and `EnemyDir` crashes the official interpreter.
    maps.retain(|map| {
        (0..2).all(|side| map.1.start().units.iter().any(|it| it.owner == Some(side)))
    });
    let mut pool = Vec::new();
    let space = ScriptSpace::new(&SpaceSettings::new(Grammar::standard(language)))?;
    space.generate(seed, |script, _| {
        pool.push(script);
        if pool.len() < POOL { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    for file in files {
        let listed = Script::load_all(Path::new(file))?;
        pool.extend(listed.sample(&mut stream(seed, &[]), POOL).map(|it| it.script.clone()));
    }
    let case = |number: usize| {
        let random = &mut stream(seed, &[number as u64]);
        // Every map once; after that the small ones more often, since they cost less.
        let map = match maps.get(number) {
            Some(map) => map,
            None => maps.choose_weighted(random, |map| (cells(&map.1).max(64) as f64).powi(-2))?,
        };
        let is_from_search = random.random_bool(0.75);
        let players = [(); 2].map(|()| match is_from_search {
            true => contest(&map.1, random, |it| pool.choose(it).cloned().unwrap_or_default()),
            false if random.random_bool(0.3) => {
                Player::Bot(*Bot::VARIANTS.choose(random).expect("there are bots"))
            }
            false if language == LanguageName::SynProS => contest(&map.1, random, random_script),
            false => contest(&map.1, random, |random| random_program(random, false)),
        });
        let table =
            if random.random_bool(0.2) { UnitTable::Original } else { UnitTable::default() };
        let cycles = if cells(&map.1) > LARGE_MAP { LARGE_MAP_CYCLES } else { map.1.cycle_limit() };
        let id_offset = random.random_range(0..2 * Rules::ID_OFFSETS);
        let rules = Rules { table, max_cycles: Some(cycles), id_offset, ..Rules::default() };
        Ok(Case { map: map.clone(), players, rules, is_from_search })
    };
    (0..games).map(case).collect()
}

/// Any script that `draw` gives, or a strong one.
fn contest(map: &Map, random: &mut Random, draw: impl Fn(&mut Random) -> Script) -> Player {
    let contenders = if random.random_bool(0.6) { CONTENDERS } else { 1 };
    let mut simulator = Simulator::new();
    let best = (0..contenders).map(|_| draw(random)).max_by_key(|script| {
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
