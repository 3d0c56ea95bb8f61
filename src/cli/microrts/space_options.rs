//! The options that choose a space of scripts.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use stratagem::microrts::script::LanguageName;
use stratagem::microrts::space::{self, MAX_SPACE_INSTRUCTIONS};

use crate::cli::context::one_of;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Space of scripts")]
pub struct SpaceOptions {
    /// The language of the scripts [default: that of the grammar, or else synpros]
    #[arg(long, ignore_case = true, value_parser = one_of::<LanguageName>())]
    language: Option<LanguageName>,
    /// A grammar file, or `synpros`, `synpros-100` (quantities up to 100), `microlanguage` or
    /// `extended` (the Microlanguage with close combat) [default: the language's own]
    #[arg(long, value_name = "FILE")]
    grammar: Option<String>,
    /// Your own hard constraints, as a clingo program; may be repeated
    #[arg(long, value_name = "FILE.lp")]
    constraints: Vec<PathBuf>,
    /// The largest script [default: 10 in SynProS, 17 in the Microlanguage, 20 with `extended`]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SPACE_INSTRUCTIONS as u64))]
    max_instructions: Option<usize>,
}

impl SpaceOptions {
    pub fn options(&self) -> space::SpaceOptions {
        let Self { language, max_instructions, .. } = *self;
        let (grammar, constraints) = (self.grammar.clone(), self.constraints.clone());
        space::SpaceOptions { language, grammar, constraints, max_instructions }
    }
}
