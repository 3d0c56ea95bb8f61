//! Which settings say what a trial was measured on, and short names for the rest.

use itertools::Itertools;

use super::design::{OPTIMISER, label};
use super::{Design, Measure, Settings, setting_text};

/// The longest value that is shown whole, in characters.
const MAX_VALUE: usize = 48;

impl Design {
    /// The options that set the problem rather than the method: figures from different problems
    /// are never compared. The map always does. The others do unless they are all that varies
    /// between `configurations`, since they are then what the sweep is about.
    pub(super) fn problem_options(
        &self,
        measure: &Measure,
        configurations: &[Settings],
    ) -> Vec<&'static str> {
        let options: &[_] = match self.command.split(' ').next() {
            Some("chess") => &["games", "puzzles", "theme", "oracle", "start"],
            _ if measure.metric.starts_with("test_") => &["map", "test-opponents"],
            _ => &["map", "opponents"],
        };
        let mut problems = configurations.iter().map(|it| label(&only(it, options)));
        let has_rivals = !problems.all_unique();
        options.iter().copied().filter(|option| has_rivals || *option == "map").collect()
    }

    /// As in `method=asp seed=1`. A long value is cut, and numbered by its place in the file.
    pub fn brief(&self, settings: &Settings) -> String {
        if settings.is_empty() {
            return label(settings);
        }
        let brief = |(option, value): (&String, _)| {
            let text = setting_text(value);
            if text.chars().count() <= MAX_VALUE {
                return format!("{option}={text}");
            }
            let values = self.all_settings().filter(|(name, _)| *name == option);
            // The end of a command says more than the interpreter's path.
            let ending = |text: &str| text.rsplit('/').next().unwrap_or_default().to_owned();
            let alike = values.clone().map(|(_, it)| setting_text(it)).unique();
            let is_telling = alike.filter(|it| ending(it) == ending(&text)).count() == 1;
            if option == OPTIMISER && is_telling && ending(&text).chars().count() <= MAX_VALUE {
                return format!("{option}={}", ending(&text));
            }
            let before =
                values.map(|(_, it)| setting_text(it)).unique().take_while(|it| *it != text);
            format!("{option}={text:.*}…#{}", MAX_VALUE / 2, before.count() + 1)
        };
        settings.iter().map(brief).join(" ")
    }
}

/// The settings of `options`, in that order.
pub(super) fn only(settings: &Settings, options: &[&str]) -> Settings {
    options.iter().filter_map(|it| Some((it.to_string(), settings.get(*it)?.clone()))).collect()
}

/// For each of `all`, just enough of its settings to tell it from the others.
pub(super) fn telling_apart(all: &[&Settings]) -> Vec<Settings> {
    let kinds = |options: &[&str]| all.iter().map(|it| label(&only(it, options))).unique().count();
    let mut kept = Vec::new();
    for option in all.iter().flat_map(|settings| settings.keys()).unique() {
        let before = kinds(&kept);
        kept.push(option);
        if kinds(&kept) == before {
            kept.pop();
        }
    }
    all.iter().map(|settings| only(settings, &kept)).collect()
}
