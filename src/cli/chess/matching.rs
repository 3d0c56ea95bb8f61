//! `stratagem chess match`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use stratagem::chess::input::{Watch, read_position_file};
use stratagem::chess::rules::{Position, Query, RuleSet, reference_page};

use crate::cli::context::Context;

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
    /// Print the built-in predicates instead
    #[arg(long, conflicts_with_all = ["rules", "positions", "by_clause"])]
    vocabulary: bool,
}

#[derive(Serialize)]
struct Matches<'a> {
    fen: String,
    rules: IndexMap<&'a str, Vec<String>>,
    /// The first rule of the playbook that applies.
    rule: Option<&'a str>,
    playbook: Vec<String>,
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
    for batch in &read_position_file(&positions, &Watch::default()).chunks(BATCH) {
        let batch = batch.map(|position| position?.map_err(|fault| anyhow!("{fault}")));
        let batch = batch.collect::<Result<Vec<_>>>()?.into_par_iter();
        let found: Vec<_> = batch.map(|position| matches(&rules, &concepts, &position)).collect();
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
    let answers = |query: &Query| {
        let answers = query.answers(position).into_iter();
        answers.map(|values| values.iter().map(ToString::to_string).collect()).collect()
    };
    Matches {
        fen: position.fen(),
        rule,
        playbook: rule.map(|name| suggested[name].clone()).unwrap_or_default(),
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
        for (name, answers) in &self.concepts {
            lines.extend(answers.iter().map(|values| format!("  {name}({})", values.join(", "))));
        }
        if lines.len() == 1 {
            lines.push("  no rule applies".to_owned());
        }
        lines.join("\n")
    }
}
