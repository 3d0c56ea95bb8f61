//! `stratagem chess uci`.

use std::io;
use std::path::PathBuf;

use stratagem::chess::explain::UciPlayer;
use stratagem::chess::rules::RuleSet;

use crate::cli::context::{Context, to_stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The playbook or scorecard: a file of rules, or `tactics` for the built-in ones
    rules: PathBuf,
    /// Seeds the choice among a rule's moves
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args, _context: &Context) -> anyhow::Result<()> {
    let name = args.rules.file_stem().unwrap_or_default().to_string_lossy();
    let mut player = UciPlayer::new(&name, RuleSet::read(&args.rules)?, args.seed);
    for command in io::stdin().lines() {
        let Some(lines) = player.answer(&command?) else { break };
        lines.iter().try_for_each(|line| to_stdout(format!("{line}\n").as_bytes()))?;
    }
    Ok(())
}
