//! `stratagem chess match`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use stratagem::chess::explain::{ScoredMove, scoresheet};
use stratagem::chess::input::{Watch, read_position_file};
use stratagem::chess::rules::{Position, Query, RuleSet, ScorecardProgram, reference_page};

use crate::cli::context::{Context, bad_usage};

/// Positions matched at once, in parallel, before their lines are printed.
const BATCH: usize = 1024;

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

#[derive(Serialize)]
struct Matches<'a> {
    fen: String,
    rules: IndexMap<&'a str, Vec<String>>,
    /// The first rule of the playbook that applies; none for a scorecard.
    rule: Option<&'a str>,
    playbook: Vec<String>,
    /// Every legal move under a scorecard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: Vec<ScoredMove>,
    /// The arguments for which each definition with another head holds.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    concepts: IndexMap<&'a str, Vec<Vec<String>>>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (Some(rules), Some(positions)) = (args.rules, args.positions) else {
        let page = reference_page();
        return context.print(&serde_json::json!({ "vocabulary": page }), || &page);
    };
    let rules = RuleSet::read(&rules)?;
    let rules = if args.by_clause { rules.by_clause() } else { rules };
    let concepts = rules.concepts();
    let no_points = || bad_usage("--facts needs a scorecard, and these rules have no points");
    let program =
        args.facts.then(|| ScorecardProgram::new(&rules).ok_or_else(no_points)).transpose()?;
    for batch in &read_position_file(&positions, &Watch::default()).chunks(BATCH) {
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
        let found: Vec<_> =
            batch.into_par_iter().map(|position| matches(&rules, &concepts, &position)).collect();
        found.iter().try_for_each(|matches| context.print(matches, || matches.text()))?;
    }
    Ok(())
}

fn matches<'a>(
    rules: &'a RuleSet,
    concepts: &[(&'a str, Query)],
    position: &Position,
) -> Matches<'a> {
    let suggested: IndexMap<_, _> = rules
        .rules()
        .iter()
        .map(|rule| (rule.name(), position.uci(rule.moves(position))))
        .collect();
    let rule =
        rules.playbook().iter().map(|rule| rule.name()).find(|name| !suggested[name].is_empty());
    let (rule, scores) = (rule.filter(|_| rules.points().is_none()), scoresheet(rules, position));
    let best = scores.iter().take_while(|line| line.points == scores[0].points);
    let best = best.map(|line| line.uci.clone()).collect();
    let answers = |query: &Query| {
        let answers = query.answers(position).into_iter();
        answers.map(|values| values.iter().map(ToString::to_string).collect()).collect()
    };
    Matches {
        fen: position.fen(),
        rule,
        playbook: rule.map(|name| suggested[name].clone()).unwrap_or(best),
        scores,
        rules: suggested,
        concepts: concepts.iter().map(|(name, query)| (*name, answers(query))).collect(),
    }
}

impl Matches<'_> {
    fn text(&self) -> String {
        let mut lines = vec![self.fen.clone()];
        for (name, moves) in self.rules.iter().filter(|(_, moves)| !moves.is_empty()) {
            let mark = if self.rule == Some(name) { '*' } else { ' ' };
            lines.push(format!("{mark} {name}: {}", moves.join(" ")));
        }
        if let Some(best) = self.scores.first() {
            lines.push(format!("* most points ({:+}): {}", best.points, self.playbook.join(" ")));
        }
        for (name, answers) in &self.concepts {
            lines.extend(answers.iter().map(|values| format!("  {name}({})", values.join(", "))));
        }
        if lines.len() == 1 {
            lines.push("  no rule applies".to_owned());
        }
        lines.join("\n")
    }
}
