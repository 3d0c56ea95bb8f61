//! The options that shape the search for rules.

use clap::value_parser;
use stratagem::chess::learn::{Bounds, Method, Settings};

use crate::cli::chess::options::parse_share;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// How the solver's rules are chosen for testing
    #[arg(long, default_value_t)]
    method: Method,
    /// Build the playbook from the solver's rules as they are, without combining or specialising them
    #[arg(long)]
    no_refine: bool,
    /// The most rules, helpers included, or clauses of a theme [default: 12; for a theme, 4; for a scorecard, 40]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=100))]
    max_rules: Option<u16>,
    /// The most literals in the whole file [default: 60; for a scorecard, 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    max_literals: Option<u16>,
    /// How many centipawns of mean cost each literal must save; in a scorecard, thousandths of a nat [default: 0.03; for a theme, 0]
    #[arg(long, value_name = "CP", value_parser = parse_cost)]
    literal_cost: Option<f32>,
    /// What a move that was not played costs on top of its divergence [default: 100]
    #[arg(long, value_name = "CP", value_parser = value_parser!(u16).range(..=10_000))]
    miss_cost: Option<u16>,
    /// Prune rules with a lower recall, and their specialisations; this is sound [default: 0.002]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    min_recall: Option<f64>,
    /// Prune rules with a lower precision, and their specialisations; this may lose good rules [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    min_precision: Option<f64>,
    /// Train on this many of a position's other moves as negative examples [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    negatives: Option<u16>,
    /// End after this many attempts in a row fail to improve the playbook [default: 150; for a theme, 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    patience: Option<u64>,
    /// The most held-back positions that the engine scores to choose a playbook, and again to measure it [default: 300]
    #[arg(long, value_name = "N")]
    engine_positions: Option<usize>,
}

fn parse_cost(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|cost| (0.0..=10_000.0).contains(cost))
        .ok_or("give a number from 0 to 10000")
}

impl SearchOptions {
    pub fn settings(&self, defaults: Settings) -> Settings {
        Settings {
            method: self.method,
            refine: !self.no_refine,
            max_rules: self.max_rules.map_or(defaults.max_rules, usize::from),
            max_literals: self.max_literals.map_or(defaults.max_literals, usize::from),
            literal_cost: self.literal_cost.unwrap_or(defaults.literal_cost),
            miss_cost: self.miss_cost.unwrap_or(defaults.miss_cost),
            bounds: Bounds {
                min_recall: self.min_recall.unwrap_or(defaults.bounds.min_recall),
                min_precision: self.min_precision.unwrap_or(defaults.bounds.min_precision),
            },
            negatives: self.negatives.map(usize::from),
            patience: self.patience.unwrap_or(defaults.patience),
            engine_positions: self.engine_positions.unwrap_or(defaults.engine_positions),
            ..defaults
        }
    }
}
