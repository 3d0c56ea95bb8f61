//! The simulator beside the official interpreter, whose classpath is taken from
//! `STRATAGEM_OFFICIAL_CLASSPATH`.
//!
//!     cargo bench --bench simulator [-- speed [MAP]]
//!     cargo bench --bench simulator -- exactness GAMES [SEED [SYNTH_FOLDER...]]

mod exactness;
#[path = "../../tests/it/simulator/random.rs"]
mod random;
mod speed;

use anyhow::{Result, bail};
use stratagem::microrts::arena::{Arena, Backend, Rules};
use stratagem::microrts::bridge::Bridge;

fn main() -> Result<()> {
    let Ok(classpath) = std::env::var("STRATAGEM_OFFICIAL_CLASSPATH") else {
        println!(
            "skipped: STRATAGEM_OFFICIAL_CLASSPATH does not name a MicroRTS with ai.synthesis"
        );
        return Ok(());
    };
    let arena = Arena::new(Bridge::new(Some(classpath)));
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["speed"] => speed::run(&arena, ""),
        ["speed", map] => speed::run(&arena, map),
        ["exactness", games] => exactness::run(&arena, games.parse()?, 1, &[]),
        ["exactness", games, seed, ref runs @ ..] => {
            exactness::run(&arena, games.parse()?, seed.parse()?, runs)
        }
        _ => bail!("give `speed [MAP]` or `exactness GAMES [SEED [SYNTH_FOLDER...]]`"),
    }
}

/// The same rules on the official interpreter.
fn official(rules: Rules) -> Rules {
    Rules { backend: Some(Backend::Official), ..rules }
}
