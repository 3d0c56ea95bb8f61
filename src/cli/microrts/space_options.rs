//! The options that choose a space of scripts.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use stratagem::microrts::script::LanguageName;
use stratagem::microrts::space::{Grammar, MAX_SPACE_INSTRUCTIONS, SpaceSettings};
use stratagem::source::Source;
use strum::VariantNames;

use crate::cli::context::bad_usage;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Space of scripts")]
pub struct SpaceOptions {
    /// The language of the scripts [default: that of the grammar, or else synpros]
    #[arg(long, ignore_case = true,
        value_parser = PossibleValuesParser::new(LanguageName::VARIANTS).try_map(|name| name.parse::<LanguageName>()))]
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
    fn grammar(&self, usual: Option<LanguageName>) -> anyhow::Result<Grammar> {
        let Some(given) = &self.grammar else {
            return Ok(Grammar::standard(self.language.or(usual).unwrap_or_default()));
        };
        match (Grammar::named(given), self.language) {
            (Some(grammar), Some(language)) if grammar.language() != language => {
                let actual = grammar.language();
                Err(bad_usage(format!("the grammar `{given}` needs `--language {actual}`")))
            }
            (Some(grammar), _) => Ok(grammar),
            (None, Some(it)) => Ok(Grammar::parse_in(it, &Source::read(Path::new(given))?)?),
            (None, None) => Ok(Grammar::parse(&Source::read(Path::new(given))?)?),
        }
    }

    /// `language` is the one to take if the options name none.
    pub fn read(&self, language: Option<LanguageName>) -> anyhow::Result<SpaceSettings> {
        let usual = SpaceSettings::new(self.grammar(language)?);
        let constraints = self.constraints.iter().map(|path| Source::read(path));
        Ok(SpaceSettings {
            constraints: constraints.collect::<Result<_, _>>()?,
            max_instructions: self.max_instructions.unwrap_or(usual.max_instructions),
            ..usual
        })
    }
}
