//! Reading and checking a sweep file.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::axes::{self, Fault, HalvingTable, MAX_TRIALS};
use super::measure::COMMANDS;
use super::slurm::SlurmOptions;
use super::{CROSS_PLAY_WIN_RATE, Design, Goal, Measure, Settings, SweepError};
use crate::source::{Diagnostic, Source};

const FORMAT: u32 = 1;

/// Turns a command and its settings into the arguments that follow the command, or refuses them.
/// The command line supplies its own parser here.
pub type Checker<'a> = dyn Fn(&str, &Settings) -> Result<Vec<String>, Refusal> + Sync + 'a;

/// Why a [`Checker`] refused some settings.
#[derive(Debug)]
pub struct Refusal {
    /// The setting at fault, if it is one.
    pub option: Option<String>,
    pub problem: String,
    pub remedy: String,
}

type Entries = IndexMap<Spanned<String>, toml::Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SweepFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    command: Spanned<String>,
    metric: Option<Spanned<String>>,
    #[serde(alias = "cross-play")]
    cross_play: Option<Spanned<bool>>,
    goal: Option<Goal>,
    size: Option<String>,
    samples: Option<Spanned<usize>>,
    #[serde(default, alias = "sample-seed")]
    sample_seed: u64,
    #[serde(default)]
    fixed: Entries,
    #[serde(default)]
    grid: Entries,
    #[serde(default)]
    case: Vec<Entries>,
    #[serde(default)]
    random: Entries,
    halving: Option<Spanned<HalvingTable>>,
    #[serde(default)]
    slurm: SlurmOptions,
}

impl Design {
    /// Reads a sweep file whose relative paths start from `directory`, and has `check` pass every
    /// trial.
    pub fn parse(source: &Source, directory: &Path, check: &Checker) -> Result<Self, Diagnostic> {
        let file = deserialize(source)?;
        let mut reader = Reader { source, places: HashMap::new() };
        let (command, metric, size) = reader.command(&file.command)?;
        let metric = file.metric.as_ref().map_or(metric, |metric| metric.get_ref());
        let design = Self {
            command: command.to_owned(),
            measure: Measure::new(metric, file.goal, file.size.as_deref().or(size)),
            metric_is_default: file.metric.is_none(),
            cross_play: reader.cross_play(&file, command)?,
            fixed: reader.table("[fixed]", &file.fixed, axes::setting)?.into_iter().collect(),
            axes: reader.axes(&file)?,
            halving: file.halving.as_ref().map(|table| reader.halving(table)).transpose()?,
            slurm: file.slurm,
            directory: directory.to_owned(),
        };
        let product = design.axes.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if product > MAX_TRIALS {
            return Err(reader.fault(file.command.span(), axes::too_many()));
        }
        design.check_trials(check).map_err(|refusal| {
            let place = refusal.option.and_then(|option| reader.places.get(&option));
            let span = place.map_or(file.command.span(), |(_, span)| span.clone());
            source.error(span, refusal.problem, refusal.remedy)
        })?;
        Ok(design)
    }

    fn check_trials(&self, check: &Checker) -> Result<(), Refusal> {
        let trials = self.first_trials();
        let rounds = self.halving.as_ref().map_or(1, |halving| halving.budgets.len());
        let later = (1..rounds).map(|round| self.trial(trials[0].varied.clone(), round));
        let all = [trials.clone(), later.collect()].concat();
        all.iter().try_for_each(|trial| check(&self.command, &self.settings_of(trial)).map(drop))
    }
}

fn deserialize(source: &Source) -> Result<SweepFile, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<Spanned<u32>>,
    }
    let located = |error: toml::de::Error| {
        let remedy = "a sweep file is TOML: `command = \"microrts synth\"`, then the command's \
                      options under [fixed] and [grid], with text in straight quotes";
        source.error(error.span().unwrap_or_default(), error.message(), remedy)
    };
    let Versioned { format } = toml::from_str(source.text()).map_err(located)?;
    if let Some(format) = format.filter(|format| *format.get_ref() > FORMAT) {
        let problem = format!("this version reads sweep files up to format {FORMAT}");
        return Err(source.error(format.span(), problem, "update Stratagem"));
    }
    toml::from_str(source.text()).map_err(located)
}

struct Reader<'a> {
    source: &'a Source,
    /// The table that gives each option, and where.
    places: HashMap<String, (&'static str, Range<usize>)>,
}

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, fault: Fault) -> Diagnostic {
        self.source.error(span, fault.problem, fault.remedy)
    }

    fn command(
        &self,
        typed: &Spanned<String>,
    ) -> Result<(&'static str, &'static str, Option<&'static str>), Diagnostic> {
        let lower_case = typed.get_ref().to_lowercase();
        let words = lower_case.split_whitespace().skip_while(|word| *word == "stratagem").join(" ");
        COMMANDS.into_iter().find(|(name, ..)| *name == words).ok_or_else(|| {
            let known = COMMANDS.iter().map(|(name, ..)| format!("`{name}`")).join(", ");
            let remedy = format!("choose one of {known}, and put its options under [fixed]");
            self.source.error(typed.span(), "this command cannot be swept", remedy)
        })
    }

    fn cross_play(&self, file: &SweepFile, command: &str) -> Result<bool, Diagnostic> {
        if let Some(metric) = file.metric.as_ref().filter(|it| it.get_ref() == CROSS_PLAY_WIN_RATE)
        {
            let problem = "no trial has this figure until all have ended";
            let remedy =
                "write `cross_play = true`, and give this name to `sweep summary --metric`";
            return Err(self.source.error(metric.span(), problem, remedy));
        }
        match file.cross_play.as_ref().filter(|switch| *switch.get_ref()) {
            Some(switch) if command != "microrts synth" => {
                let problem = SweepError::NoScripts.to_string();
                Err(self.source.error(switch.span(), problem, "remove this line"))
            }
            switch => Ok(switch.is_some()),
        }
    }

    /// The option that `key` names. Only cases may name one twice, each for itself.
    fn claim(&mut self, table: &'static str, key: &Spanned<String>) -> Result<String, Diagnostic> {
        let option = key.get_ref().trim_start_matches('-').to_lowercase().replace('_', "-");
        match self.places.insert(option.clone(), (table, key.span())) {
            Some((earlier, _)) if (earlier, table) != ("[[case]]", "[[case]]") => {
                let problem = format!("`{option}` is already set in {earlier}");
                Err(self.source.error(key.span(), problem, "give each option in one place"))
            }
            _ => Ok(option),
        }
    }

    /// A table's entries in the file's order, each put through `read`.
    fn table<T>(
        &mut self,
        table: &'static str,
        entries: &Entries,
        read: impl Fn(&toml::Value) -> Result<T, Fault>,
    ) -> Result<Vec<(String, T)>, Diagnostic> {
        let in_order = entries.iter().sorted_by_key(|(key, _)| key.span().start);
        in_order
            .map(|(key, value)| {
                let value = read(value).map_err(|fault| self.fault(key.span(), fault))?;
                Ok((self.claim(table, key)?, value))
            })
            .collect()
    }

    fn axes(&mut self, file: &SweepFile) -> Result<Vec<Vec<Settings>>, Diagnostic> {
        let mut all = Vec::new();
        if !file.case.is_empty() {
            let cases = file.case.iter().map(|case| self.table("[[case]]", case, axes::setting));
            all.push(cases.map_ok(Settings::from_iter).try_collect()?);
        }
        all.extend(self.samples(file)?);
        for (option, values) in self.table("[grid]", &file.grid, axes::grid_values)? {
            let entry = |value| Settings::from_iter([(option.clone(), value)]);
            all.push(values.into_iter().map(entry).collect());
        }
        Ok(all)
    }

    fn samples(&mut self, file: &SweepFile) -> Result<Option<Vec<Settings>>, Diagnostic> {
        let ranges = self.table("[random]", &file.random, axes::Choices::read)?;
        let remedy = "put `samples = 20` at the top of the file, and the ranges under [random]";
        match (&file.samples, file.random.keys().next()) {
            (None, None) => Ok(None),
            (None, Some(key)) => Err(self.source.error(key.span(), "`samples` is not set", remedy)),
            (Some(count), None) => {
                Err(self.source.error(count.span(), "nothing to sample", remedy))
            }
            (Some(count), Some(_)) => axes::sample(&ranges, *count.get_ref(), file.sample_seed)
                .map(Some)
                .map_err(|fault| self.fault(count.span(), fault)),
        }
    }

    fn halving(
        &mut self,
        table: &Spanned<HalvingTable>,
    ) -> Result<super::design::Halving, Diagnostic> {
        let option = self.claim("[halving]", &table.get_ref().budget)?;
        table.get_ref().rounds(option).map_err(|fault| self.fault(table.span(), fault))
    }
}
