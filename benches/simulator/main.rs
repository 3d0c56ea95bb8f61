//! The simulator beside each language's own interpreter. The classpath of the official SynProS
//! interpreter is taken from `STRATAGEM_OFFICIAL_CLASSPATH`, and that of the Microlanguage's
//! reference interpreter from `STRATAGEM_REFERENCE_CLASSPATH`.
//!
//!     cargo bench --bench simulator [-- speed [MAP]]
//!     cargo bench --bench simulator -- exactness GAMES [SEED [SCRIPT_FILE...]]
//!     cargo bench --bench simulator -- microlanguage-speed
//!     cargo bench --bench simulator -- microlanguage-exactness GAMES [SEED [SCRIPT_FILE...]]

mod batch;
mod cases;
mod clock;
mod exactness;
mod published;
#[path = "../../tests/it/simulator/random.rs"]
mod random;
mod speed;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use stratagem::microrts::arena::{Arena, Backend, Rules};
use stratagem::microrts::bridge::Bridge;
use stratagem::microrts::script::LanguageName;

const OFFICIAL: &str = "STRATAGEM_OFFICIAL_CLASSPATH";
const REFERENCE: &str = "STRATAGEM_REFERENCE_CLASSPATH";

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).filter(|it| it != "--bench").collect_vec();
    let arena = |classpath| Arena::new(Bridge::new(Some(classpath)));
    let draw = |language, games: &str, rest: &[&str]| {
        let (seed, files) = rest.split_first().unwrap_or((&"1", &[]));
        cases::draw(language, games.parse()?, seed.parse()?, files)
    };
    let synpros_speed = |map| with_peer(OFFICIAL, |peer| speed::run(&arena(peer), map));
    let microlanguage_speed = || with_peer(REFERENCE, |peer| published::run(&peer));
    match arguments.iter().map(String::as_str).collect_vec()[..] {
        [] => synpros_speed("").and_then(|()| microlanguage_speed()),
        ["speed"] => synpros_speed(""),
        ["speed", map] => synpros_speed(map),
        ["microlanguage-speed"] => microlanguage_speed(),
        ["exactness", games, ref rest @ ..] => with_peer(OFFICIAL, |peer| {
            exactness::against_official(&arena(peer), &draw(LanguageName::SynProS, games, rest)?)
        }),
        ["microlanguage-exactness", games, ref rest @ ..] => with_peer(REFERENCE, |peer| {
            exactness::against_reference(&peer, &draw(LanguageName::Microlanguage, games, rest)?)
        }),
        _ => bail!("the commands are listed at the top of {}", file!()),
    }
}

fn with_peer(variable: &str, run: impl FnOnce(String) -> Result<()>) -> Result<()> {
    let Ok(classpath) = std::env::var(variable) else {
        println!("skipped: {variable} is not set");
        return Ok(());
    };
    run(classpath)
}

/// A file of the reference data beside the checkout.
fn shared(name: &str) -> Result<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name);
    ensure!(path.exists(), "this benchmark needs {}", path.display());
    Ok(path)
}

/// The same rules on the official interpreter.
fn official(rules: Rules) -> Rules {
    Rules { backend: Some(Backend::Official), ..rules }
}
