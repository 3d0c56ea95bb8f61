//! Rules tested a second, and taking examples from PGN beside bare pgn-reader. One core.
//!
//! `STRATAGEM_BENCH_PGN` names a PGN file, plain or `.zst`; without it the built-in games
//! are used.

use std::hint::black_box;
use std::ops::ControlFlow;

use anyhow::Result;
use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};
use stratagem::budget::Budget;
use stratagem::chess::input::{Games, Sampler, Selection};
use stratagem::chess::learn::{Bias, Learner, Method, Settings};

/// Popper 5.0 on a task of this size. It is quoted from a run elsewhere, not measured here.
const POPPER_RULES_PER_SECOND: f64 = 1.55;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let mut pgn = include_bytes!("../grammars/chess/games.pgn").repeat(20);
    if let Some(path) = std::env::var_os("STRATAGEM_BENCH_PGN") {
        pgn = std::fs::read(&path)?;
        if path.to_string_lossy().ends_with(".zst") {
            pgn = zstd::decode_all(&pgn[..])?;
        }
    }
    reading(&pgn)?;
    testing(&pgn)
}

/// The CPU time that `work` takes, which other load on the machine hardly changes.
fn cpu_seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: a valid pointer to write to.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    };
    let (start, result) = (now(), work());
    (now() - start, result)
}

struct Replay;

impl Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    type Output = Option<Chess>;

    fn begin_tags(&mut self) -> ControlFlow<Option<Chess>> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Option<Chess>, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, chess: &mut Chess, san: SanPlus) -> ControlFlow<Option<Chess>> {
        let Ok(legal) = san.san.to_move(chess) else { return ControlFlow::Break(None) };
        chess.play_unchecked(legal);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, chess: Chess) -> Option<Chess> {
        Some(chess)
    }
}

fn reading(pgn: &[u8]) -> Result<()> {
    let selection = Selection::default();
    let (mut bare, mut ours, mut games) = (f64::MAX, f64::MAX, 0);
    for _ in 0..9 {
        bare = bare
            .min(cpu_seconds(|| Reader::new(pgn).read_games(&mut Replay).map(black_box).count()).0);
        let (seconds, counts) = cpu_seconds(|| {
            let mut sampler = Sampler::new(&selection);
            for game in Games::new("games", pgn) {
                black_box(sampler.add(game?.as_ref()));
            }
            anyhow::Ok(sampler.finish().1)
        });
        (ours, games) = (ours.min(seconds), counts?.games);
    }
    let rate = |seconds: f64| games as f64 / seconds;
    println!(
        "examples: {:.0} games/s; bare pgn-reader: {:.0} games/s; {:.2} times its time",
        rate(ours),
        rate(bare),
        ours / bare
    );
    Ok(())
}

/// Krishnan's task: the 2023 vocabulary, 5 variables, 5 literals and 1,300 examples.
fn testing(pgn: &[u8]) -> Result<()> {
    let selection = Selection::default();
    let games = Games::new("games", pgn).flatten().flatten().zip(0..);
    // A fifth of the positions is held back, and each of the others gives three examples.
    let examples =
        games.flat_map(|(game, number)| selection.examples_of(&game, number)).take(550).collect();
    let bias = Bias::built_in("2023").expect("it is built in");
    let settings = Settings {
        method: Method::Ilp,
        negatives: Some(2),
        refine: false,
        patience: 1,
        max_rules: 1,
        ..Settings::default()
    };
    let budget = Budget::new(None, Some(50_000));
    let (seconds, learned) =
        cpu_seconds(|| Learner::new(&bias, settings).playbook(examples, None, &budget));
    let work = learned?.work;
    let rate = work.rules_tested as f64 / seconds;
    println!(
        "ilp: {rate:.0} rules/s ({} rules on {} examples, all stages included); {:.0} times Popper's quoted {POPPER_RULES_PER_SECOND}",
        work.rules_tested,
        work.sample_examples,
        rate / POPPER_RULES_PER_SECOND
    );
    Ok(())
}
