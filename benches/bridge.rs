//! The CPU cost of a game between a script and a champion: our bridge against the official
//! interpreter on the official engine.
//!
//!     STRATAGEM_OFFICIAL_CLASSPATH=... cargo bench --bench bridge [-- BOT [SCRIPTS]]
//!
//! Each backend plays the same generated scripts in one JVM. "Cold" is the CPU time of both
//! processes from the JVM's start, its compiler included. "Warm" is a second pass over the games,
//! counting the JVM's game thread and this process.

#[path = "simulator/clock.rs"]
mod clock;

use std::env;
use std::error::Error;
use std::ops::ControlFlow;
use std::time::Duration;

use stratagem::microrts::arena::{Arena, ArenaError, Backend, NamedMap, Player, Rules};
use stratagem::microrts::bridge::Bridge;
use stratagem::microrts::space::{ScriptSpace, SpaceSettings};

use crate::clock::cpu_time;

const MAPS: [&str; 4] =
    ["basesWorkers8x8A", "NoWhereToRun9x8", "basesWorkers16x16A", "TwoBasesBarracks16x16"];

struct Contest {
    maps: Vec<NamedMap>,
    scripts: Vec<Player>,
    bot: Player,
}

/// Milliseconds a game: warm on each map, then warm and cold over all maps.
type Costs = Vec<f64>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = env::args().skip(1).filter(|word| word != "--bench");
    let bot = words.next().as_deref().unwrap_or("Coac").parse()?;
    let count = words.next().map_or(Ok(60), |count| count.parse())?;
    let mut scripts = Vec::new();
    ScriptSpace::new(&SpaceSettings::default())?.generate(1, |script, _| {
        scripts.push(Player::Script(script));
        if scripts.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let maps = MAPS.iter().map(|name| NamedMap::find(name, None)).collect::<Result<_, _>>()?;
    let contest = Contest { maps, scripts, bot };

    let ours = contest.costs(None, Backend::Java)?;
    let official = match env::var("STRATAGEM_OFFICIAL_CLASSPATH") {
        Ok(classpath) => contest.costs(Some(classpath), Backend::Official)?,
        Err(_) => {
            println!("The comparison is skipped: STRATAGEM_OFFICIAL_CLASSPATH is not set.");
            Vec::new()
        }
    };
    println!("CPU ms a game against {}, {count} scripts a map", contest.bot);
    println!("{:<28}{:>9}{:>10}{:>8}", "", "bridge", "official", "ratio");
    let labels = MAPS.iter().chain(&["all"]).map(|map| format!("{map}, warm"));
    for (row, label) in labels.chain(["all, cold".to_owned()]).enumerate() {
        let compared =
            official.get(row).map(|peer| format!("{peer:>10.1}{:>7.1}x", peer / ours[row]));
        println!("{label:<28}{:>9.1}{}", ours[row], compared.unwrap_or_default());
    }
    Ok(())
}

impl Contest {
    fn costs(&self, classpath: Option<String>, backend: Backend) -> Result<Costs, ArenaError> {
        // Compiling the bridge happens once for each user, and is not part of a game.
        Bridge::new(classpath.clone()).start()?;
        let both_processes = || cpu_time(libc::RUSAGE_SELF) + cpu_time(libc::RUSAGE_CHILDREN);
        let started = both_processes();
        self.pass(&Arena::new(Bridge::new(classpath.clone())), backend)?;
        let cold = (both_processes() - started) / self.maps.len() as u32;

        let arena = Arena::new(Bridge::new(classpath));
        self.pass(&arena, backend)?;
        let mut times = self.pass(&arena, backend)?;
        times.extend([times.iter().sum::<Duration>() / self.maps.len() as u32, cold]);
        Ok(times.iter().map(|time| 1e3 * time.as_secs_f64() / self.scripts.len() as f64).collect())
    }

    /// Plays each script once on each map, on alternate sides, and gives the time on each map.
    fn pass(&self, arena: &Arena, backend: Backend) -> Result<Vec<Duration>, ArenaError> {
        let rules = Rules { backend: Some(backend), ..Rules::default() };
        let mut times = vec![Duration::ZERO; self.maps.len()];
        for (index, script) in self.scripts.iter().enumerate() {
            let players = if index % 2 == 0 { [script, &self.bot] } else { [&self.bot, script] };
            for (map, time) in self.maps.iter().zip(&mut times) {
                let started = cpu_time(libc::RUSAGE_SELF);
                let played = arena.play(&map.map, players, rules)?;
                *time += played.jvm_cpu.unwrap_or_default() + cpu_time(libc::RUSAGE_SELF) - started;
            }
        }
        Ok(times)
    }
}
