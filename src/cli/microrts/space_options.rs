//! The options that choose a space of scripts.

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use stratagem::microrts::space::{Grammar, MAX_SPACE_INSTRUCTIONS, SpaceSettings};
use stratagem::source::Source;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Space of scripts")]
pub struct SpaceOptions {
    /// A grammar file, or `synpros` or `synpros-100` (quantities up to 100)
    #[arg(long, value_name = "FILE", default_value = "synpros")]
    grammar: String,
    /// Your own hard constraints, as a clingo program; may be repeated
    #[arg(long, value_name = "FILE.lp")]
    constraints: Vec<PathBuf>,
    /// The largest script
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SPACE_INSTRUCTIONS as u64))]
    max_instructions: usize,
}

impl SpaceOptions {
    pub fn read(&self) -> anyhow::Result<SpaceSettings> {
        let grammar = match Grammar::built_in(&self.grammar) {
            Some(source) => source,
            None => Source::read(Path::new(&self.grammar))?,
        };
        Ok(SpaceSettings {
            grammar: Grammar::parse(&grammar)?,
            constraints: self
                .constraints
                .iter()
                .map(|path| Source::read(path))
                .collect::<Result<_, _>>()?,
            max_instructions: self.max_instructions,
            ..SpaceSettings::default()
        })
    }
}
