//! `stratagem chess match`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use stratagem::chess::Matches;
use stratagem::chess::input::{Watch, read_position_file};
use stratagem::chess::rules::{RuleSet, ScorecardProgram, reference_page};

use crate::cli::context::{Context, bad_usage};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of rules, or `tactics` for the built-in ones
    #[arg(required_unless_present = "vocabulary")]
    rules: Option<PathBuf>,
    /// EPD records, or one `FEN [moves ...]` a line; plain or compressed; - is stdin
    #[arg(required_unless_present = "vocabulary")]
    positions: Option<PathBuf>,
    /// Treat each clause as a rule of its own
    #[arg(long)]
    by_clause: bool,
    /// Print the facts with which clingo runs a scorecard.lp instead
    #[arg(long, conflicts_with_all = ["by_clause", "vocabulary"])]
    facts: bool,
    /// Print the built-in predicates instead
    #[arg(long, conflicts_with_all = ["rules", "positions", "by_clause"])]
    vocabulary: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (Some(rules), Some(positions)) = (args.rules, args.positions) else {
        let page = reference_page();
        return context.print(&serde_json::json!({ "vocabulary": page }), || &page);
    };
    let rules = RuleSet::read(&rules)?;
    let rules = if args.by_clause { rules.by_clause() } else { rules };
    let no_points = || bad_usage("--facts needs a scorecard, and these rules have no points");
    let program =
        args.facts.then(|| ScorecardProgram::new(&rules).ok_or_else(no_points)).transpose()?;
    for batch in
        &read_position_file(&positions, &Watch::default()).chunks(Matches::batch_size(&rules))
    {
        let batch = batch.map(|position| position?.map_err(|fault| anyhow!("{fault}")));
        let batch = batch.collect::<Result<Vec<_>>>()?;
        if let Some(program) = &program {
            for position in &batch {
                let (fen, facts) = (position.fen(), program.facts(position));
                let value = serde_json::json!({ "fen": fen, "facts": facts });
                context.print(&value, || format!("% {fen}\n{facts}"))?;
            }
            continue;
        }
        let found = Matches::in_each(&rules, batch);
        found.iter().try_for_each(|matches| context.print(matches, || text(matches)))?;
    }
    Ok(())
}

fn text(found: &Matches) -> String {
    let mut lines = vec![found.fen.clone()];
    for (name, moves) in found.rules.iter().filter(|(_, moves)| !moves.is_empty()) {
        let mark = if found.rule == Some(name) { '*' } else { ' ' };
        lines.push(format!("{mark} {name}: {}", moves.join(" ")));
    }
    if let Some(best) = found.scores.first() {
        lines.push(format!("* most points ({:+}): {}", best.points, found.playbook.join(" ")));
    }
    for (name, answers) in &found.concepts {
        lines.extend(answers.iter().map(|values| format!("  {name}({})", values.join(", "))));
    }
    if lines.len() == 1 {
        lines.push("  no rule applies".to_owned());
    }
    lines.join("\n")
}
