//! What `chess learn` prints and writes.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use stratagem::chess::explain::english;
use stratagem::chess::learn::{Learned, Work};
use stratagem::chess::measure::{Evaluation, RuleFigures, ThemeFigures};
use stratagem::runs::RunFolder;

use crate::cli::chess::tables::{self, divergence};
use crate::cli::tables::{number, percent};

/// The headline figures stand at the top, where a sweep looks for them.
#[derive(Serialize, Deserialize)]
pub struct Output {
    /// The text of `playbook.pl`.
    playbook: String,
    path: PathBuf,
    rules: usize,
    literals: usize,
    divergence: Option<f64>,
    move_match: Option<f64>,
    f1: Option<f64>,
    #[serde(flatten)]
    pub work: Work,
    pub time_limit: Option<f64>,
    pub rule_limit: Option<u64>,
    evaluation: Option<Evaluation>,
    theme: Option<ThemeFigures>,
}

impl Output {
    /// Writes the playbook, the record for a report, and this result.
    pub fn save(
        learned: Learned,
        (time_limit, rule_limit): (Option<f64>, Option<u64>),
        folder: &RunFolder,
    ) -> Result<Self> {
        let playbook = annotated(&learned);
        let Learned { rules, record, work } = learned;
        record.save(folder)?;
        let figures = record.evaluation.as_ref().map(|evaluation| &evaluation.playbook);
        let output = Self {
            path: folder.write("playbook.pl", &playbook)?,
            playbook,
            rules: rules.playbook().len(),
            literals: rules.size(),
            divergence: figures.and_then(|figures| figures.divergence),
            move_match: figures.and_then(|figures| figures.move_match),
            f1: record.theme.as_ref().map(|theme| theme.rules[0].f1),
            work,
            time_limit,
            rule_limit,
            evaluation: record.evaluation,
            theme: record.theme,
        };
        folder.save_result(&output)?;
        Ok(output)
    }

    pub fn text(&self) -> String {
        let table = self
            .evaluation
            .as_ref()
            .map(tables::evaluation)
            .or(self.theme.as_ref().map(tables::theme));
        let Work { rules_tested, refinements_tested, stop_reason, .. } = self.work;
        format!(
            "{}\n{}: {}\nTested {rules_tested} of the solver's rules and {refinements_tested} refinements, until {stop_reason}.\nWrote {}",
            self.playbook,
            figures_from(&self.work),
            table.unwrap_or_default(),
            self.path.display()
        )
    }
}

fn figures_from(work: &Work) -> &'static str {
    if work.held_back_positions == 0 {
        "In training (too few to hold any back)"
    } else {
        "Held back"
    }
}

/// The rules, each under its English and its figures.
fn annotated(Learned { rules, record, work }: &Learned) -> String {
    let mut text = format!(
        "% {} literals, learned from {} positions.\n",
        rules.size(),
        work.training_positions
    );
    let from = figures_from(work);
    if let Some(Evaluation { positions, scored_positions, engine, playbook, baselines, .. }) =
        &record.evaluation
    {
        let random = &baselines.random;
        let matches = [playbook.move_match, random.move_match].map(percent);
        _ = writeln!(
            text,
            "% {from}: move match {} (a random move: {}) on {positions} positions.",
            matches[0], matches[1]
        );
        if let Some(engine) = engine.as_ref().filter(|_| *scored_positions > 0) {
            let (own, random) = (divergence(playbook), number(random.divergence, 0));
            _ = writeln!(
                text,
                "% Divergence {own} (a random move: {random}) on {scored_positions} of them, by {engine}."
            );
        }
    }
    if let Some(ThemeFigures { puzzles, positives, rules, .. }) = &record.theme {
        _ = writeln!(
            text,
            "% {from}: F1 {:.3} on {puzzles} puzzles, {positives} of which have the theme.",
            rules[0].f1
        );
    }
    for predicate in rules.predicates() {
        text.push('\n');
        text += &comment(&english(predicate));
        let mut measured = record.evaluation.iter().flat_map(|evaluation| &evaluation.rules);
        if let Some(RuleFigures { decides: Some(decides), figures, .. }) =
            measured.find(|rule| rule.name == predicate.name())
        {
            let [coverage, decides, matches] =
                [Some(figures.coverage), Some(*decides), figures.move_match].map(percent);
            let scored = figures
                .divergence
                .map_or(String::new(), |_| format!(", divergence {}", divergence(figures)));
            _ = writeln!(
                text,
                "% Applies in {coverage} and decides {decides}; move match {matches}{scored}."
            );
        }
        _ = writeln!(text, "{predicate}");
    }
    text
}

/// `sentence` as Prolog comment lines of at most 100 columns.
fn comment(sentence: &str) -> String {
    let words = sentence.split_whitespace().map(str::to_owned);
    let lines = words.coalesce(|line, word| {
        if line.len() + word.len() < 98 { Ok(format!("{line} {word}")) } else { Err((line, word)) }
    });
    lines.map(|line| format!("% {line}\n")).collect()
}
