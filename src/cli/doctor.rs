//! `stratagem doctor`.

use std::process::Command;

use anyhow::{anyhow, bail, ensure};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use stratagem::chess::engine::{Engine, EngineSettings};
use stratagem::microrts::arena::{Arena, Backend, Player, Rules};
use stratagem::microrts::bridge::{PIP_REMEDY, Package, jdk_tool, pip};
use stratagem::microrts::sim::{Bot, Map};
use stratagem::solver;

use crate::cli::context::Context;
use crate::cli::microrts::options::EngineOption;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    engine: EngineOption,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    needed_for: &'static str,
    ok: bool,
    /// The version, or what is wrong and how to mend it.
    detail: String,
}

/// Everything but clingo is optional, so a missing part is a finding and not a failure.
pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let jdk = |tool| version(Command::new(jdk_tool(tool)?));
    let pip = pip().ok_or_else(|| anyhow!("it was not found; {PIP_REMEDY}")).and_then(version);
    let stockfish = Engine::start(EngineSettings::default()).map(|engine| engine.describe());
    let checks = [
        ("clingo", "every search", Ok(format!("{}, built in", solver::version()))),
        ("java", "the MicroRTS engine", jdk("java")),
        ("javac", "the MicroRTS engine", jdk("javac")),
        ("pip", "fetching the MicroRTS engine and maps", pip),
        ("microrts", "refereed results and Java bots", short_game(&args.engine)),
        ("stockfish", "the divergence of chess rules", stockfish.map_err(Into::into)),
    ]
    .map(|(name, needed_for, found)| {
        let ok = found.is_ok();
        Check { name, needed_for, ok, detail: found.unwrap_or_else(|error| error.to_string()) }
    });
    let result = json!({ "ok": checks.iter().all(|check| check.ok), "checks": checks });
    context.print(&result, || checks.iter().map(describe).join("\n"))
}

fn describe(Check { name, needed_for, ok, detail }: &Check) -> String {
    if *ok {
        format!("ok       {name:<10} {detail}")
    } else {
        format!("missing  {name:<10} needed for {needed_for}: {detail}")
    }
}

fn version(mut tool: Command) -> anyhow::Result<String> {
    let output = tool.arg("--version").output()?;
    ensure!(output.status.success(), "`--version` fails; install a current release");
    let printed = String::from_utf8_lossy(&output.stdout);
    Ok(printed.split_whitespace().take(2).join(" "))
}

fn short_game(engine: &EngineOption) -> anyhow::Result<String> {
    let arena = Arena::new(engine.bridge());
    if arena.bridge().own_classpath().is_none() && Package::installed().is_none() {
        bail!("it has not been fetched; run `stratagem microrts setup`");
    }
    let script = "harvest(1) train(Worker,4,EnemyDir) attack(Worker,closest)".parse()?;
    let (map, players) = (Map::bases_and_workers(8)?, [&script, &Player::Bot(Bot::WorkerRush)]);
    let play =
        |backend| arena.play(&map, players, Rules { backend: Some(backend), ..Rules::default() });
    let (java, native) = (play(Backend::Java)?.outcome, play(Backend::Native)?.outcome);
    ensure!(
        java == native,
        "a test game differs from the simulator's; use the packaged engine or upstream's"
    );
    Ok(format!("a test game of {} cycles agrees with the simulator", java.cycles))
}
