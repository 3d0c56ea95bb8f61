//! The options that shape the search for rules.

use std::num::{NonZeroU16, NonZeroU64};

use stratagem::chess::learn::{self, Method, Part};

use crate::cli::chess::options::one_of;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// How the solver's rules are chosen: steered by a linear model, or shortest first [default: model]
    #[arg(long, value_parser = one_of::<Method>())]
    method: Option<Method>,
    /// Leave a part of the method out, to measure its worth
    #[arg(long, value_parser = one_of::<Part>(), value_name = "PART")]
    without: Option<Part>,
    /// Keep the solver's rules as they are, without dropping conditions; with ilp, without editing them at all
    #[arg(long)]
    no_refine: bool,
    /// The most rules, helpers included, or clauses of a theme [default: 12; for a theme, 4; for a scorecard, 40]
    #[arg(long, value_name = "N")]
    max_rules: Option<NonZeroU16>,
    /// The most literals in the whole file [default: 60; for a scorecard, 100]
    #[arg(long, value_name = "N")]
    max_literals: Option<NonZeroU16>,
    /// How many centipawns of mean cost each literal must save; in a scorecard, thousandths of a nat [default: 0.03; for a theme, 0]
    #[arg(long, value_name = "CP")]
    literal_cost: Option<f32>,
    /// What a move that was not played costs on top of its divergence [default: 100]
    #[arg(long, value_name = "CP")]
    miss_cost: Option<u16>,
    /// Refuse rules with a lower recall; ilp prunes their specialisations, which is sound [default: 0.002]
    #[arg(long, value_name = "SHARE")]
    min_recall: Option<f64>,
    /// Refuse rules with a lower precision; ilp prunes their specialisations, which may lose good rules [default: 0]
    #[arg(long, value_name = "SHARE")]
    min_precision: Option<f64>,
    /// Train on this many of a position's other moves as negative examples [default: all]
    #[arg(long, value_name = "N")]
    negatives: Option<NonZeroU16>,
    /// End after this many attempts in a row fail to improve the playbook [default: 150]
    #[arg(long, value_name = "N")]
    patience: Option<NonZeroU64>,
    /// The most held-back positions that the engine scores to choose a playbook, and again to measure it [default: 300]
    #[arg(long, value_name = "N")]
    engine_positions: Option<usize>,
}

impl SearchOptions {
    pub fn plain(&self) -> learn::SearchOptions {
        learn::SearchOptions {
            method: self.method,
            without: self.without,
            no_refine: self.no_refine,
            max_rules: self.max_rules,
            max_literals: self.max_literals,
            literal_cost: self.literal_cost,
            miss_cost: self.miss_cost,
            min_recall: self.min_recall,
            min_precision: self.min_precision,
            negatives: self.negatives,
            patience: self.patience,
            engine_positions: self.engine_positions,
        }
    }
}
