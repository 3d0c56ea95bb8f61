//! What `chess learn` prints and writes.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use stratagem::budget::StopReason;
use stratagem::chess::explain::english_in;
use stratagem::chess::learn::{Learned, Work};
use stratagem::chess::measure::{
    Evaluation, PLAYBOOK_FILE, RuleFigures, SCORECARD_FILE, Shown, ThemeFigures, positions_from,
};
use stratagem::chess::rules::{POINTS_TO_DOUBLE, ScorecardProgram};
use stratagem::note;
use stratagem::runs::RunFolder;

use crate::cli::chess::tables;

const PROGRAM_FILE: &str = "scorecard.lp";

/// In seconds, and in rules.
type Limits = (Option<f64>, Option<u64>);

/// The headline figures stand at the top, where a sweep looks for them.
#[derive(Serialize, Deserialize)]
pub struct Output {
    /// The text of `playbook.pl` or `scorecard.pl`.
    playbook: String,
    path: PathBuf,
    rules: usize,
    literals: usize,
    divergence: Option<f64>,
    divergence_error: Option<f64>,
    move_match: Option<f64>,
    move_match_error: Option<f64>,
    log_loss: Option<f64>,
    f1: Option<f64>,
    #[serde(flatten)]
    pub work: Work,
    time_limit: Option<f64>,
    rule_limit: Option<u64>,
    evaluation: Option<Evaluation>,
    theme: Option<ThemeFigures>,
}

impl Output {
    pub fn new(learned: &Learned, (time_limit, rule_limit): Limits, folder: &RunFolder) -> Self {
        let Learned { rules, record, work } = learned;
        let figures = record.evaluation.as_ref().map(|evaluation| evaluation.overall().figures);
        Self {
            playbook: annotated(learned),
            path: folder.path().join(file_of(learned)),
            rules: rules.playbook().len(),
            literals: rules.size(),
            divergence: figures.and_then(|figures| figures.divergence),
            divergence_error: figures.and_then(|figures| figures.divergence_error),
            move_match: figures.and_then(|figures| figures.move_match),
            move_match_error: figures.and_then(|figures| figures.errors.move_match),
            log_loss: record
                .evaluation
                .as_ref()
                .and_then(|it| Some(it.forecast.as_ref()?.log_loss)),
            f1: record.theme.as_ref().map(|theme| theme.rules[0].f1),
            work: work.clone(),
            time_limit,
            rule_limit,
            evaluation: record.evaluation.clone(),
            theme: record.theme.clone(),
        }
    }

    pub fn is_finished_for(&self, limits: Limits) -> bool {
        self.work.stop_reason != StopReason::Interrupted
            && (self.time_limit, self.rule_limit) == limits
    }

    /// Writes the playbook, the record for a report, and this result, unless the folder's `earlier`
    /// one must stay. Gives the one that the folder then has, and why this run stopped.
    pub fn save_over(
        self,
        earlier: Option<Self>,
        learned: &Learned,
        folder: &RunFolder,
    ) -> Result<Self> {
        if let Some(mut earlier) = earlier.filter(|earlier| !self.replaces(earlier)) {
            note!("This run has found no better rules so far, so the earlier result stays.");
            earlier.work.stop_reason = self.work.stop_reason;
            return Ok(earlier);
        }
        learned.record.save(folder)?;
        folder.write(file_of(learned), &self.playbook)?;
        if let Some(program) = ScorecardProgram::new(&learned.rules) {
            folder.write(PROGRAM_FILE, program.to_string())?;
        }
        folder.save_result(&self)?;
        Ok(self)
    }

    /// A run that was cut short may not have caught up with an earlier one, and must beat it.
    fn replaces(&self, earlier: &Self) -> bool {
        let ((score, error, count), (earlier_score, _, earlier_count)) =
            (self.score(), earlier.score());
        // On other examples, a small lead is chance.
        let margin = if count == earlier_count { 0.0 } else { error };
        match (self.work.stop_reason, earlier.work.stop_reason) {
            (StopReason::Stalled, _) => true,
            (StopReason::Interrupted, _) => score > earlier_score + margin,
            (_, StopReason::Interrupted) => true,
            _ => score >= earlier_score + margin,
        }
    }

    /// The held-back move match or F1, its error, and the number of examples that it stands on.
    fn score(&self) -> (f64, f64, usize) {
        let (score, error, count) = match &self.theme {
            Some(theme) => (self.f1, theme.rules[0].f1_error, theme.puzzles),
            None => {
                let positions = self.evaluation.as_ref().map_or(0, |it| it.positions);
                (self.move_match, self.move_match_error, positions)
            }
        };
        (score.unwrap_or(0.0), error.unwrap_or(0.0), count)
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

fn file_of(learned: &Learned) -> &'static str {
    if learned.rules.points().is_some() { SCORECARD_FILE } else { PLAYBOOK_FILE }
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
    let (from, mut fallback) = (figures_from(work), ", with a random move where no rule applies");
    if rules.points().is_some() {
        fallback = "";
        text += &comment(&format!(
            "The move with most points is played. Each {POINTS_TO_DOUBLE} points double a move's odds."
        ));
    }
    if let Some(evaluation) = &record.evaluation {
        let (own, random) = (evaluation.overall(), evaluation.random());
        text += &comment(&format!(
            "{from}{fallback}: move match {} (a random move: {}) on {}.",
            own.move_match(),
            random.move_match(),
            evaluation.sample()
        ));
        text.extend(evaluation.forecast.iter().map(|it| comment(&it.describe(evaluation.games))));
        if let Some(sample) = evaluation.scored_sample() {
            let divergence = own.divergence().value().map_or(
                "That is too few for a divergence".to_owned(),
                |_| {
                    format!(
                        "Divergence {} (a random move: {})",
                        own.divergence(),
                        random.divergence()
                    )
                },
            );
            text += &comment(&format!("{sample}. {divergence}."));
        }
        text.extend(evaluation.provenance.part_read.map(|part| comment(&part.to_string())));
        text += &comment(&Shown::legend("games"));
    }
    if let Some(figures @ ThemeFigures { puzzles, positives, rules, .. }) = &record.theme {
        let [.., f1] = figures.shown(&rules[0]).map(|share| share.with_decimals(3));
        _ = writeln!(
            text,
            "% {from}: F1 {f1} on {puzzles} puzzles, {positives} of which have the theme."
        );
        text.extend(figures.provenance.part_read.map(|part| comment(&part.to_string())));
    }
    for predicate in rules.predicates() {
        text.push('\n');
        text += &comment(&english_in(rules, predicate));
        let figures = record.evaluation.as_ref().and_then(|it| figures_of(predicate.name(), it));
        text.extend(figures.as_deref().map(comment));
        _ = writeln!(text, "{}", rules.text_of(predicate));
    }
    text
}

/// `None` for a helper, and in a scorecard.
fn figures_of(name: &str, evaluation: &Evaluation) -> Option<String> {
    let RuleFigures { decides, decides_error, figures, .. } =
        evaluation.rules.iter().find(|rule| rule.name == name)?;
    let (row, games) = (evaluation.row(name, figures), figures.games?);
    let decides = Shown::percent((*decides)?, *decides_error, evaluation.games);
    if row.move_match().value().is_none() {
        return Some(format!(
            "Applies in {}: too few to measure it.",
            positions_from(figures.positions, Some(games))
        ));
    }
    let scored = row
        .divergence()
        .value()
        .zip(figures.scored_games)
        .map(|(_, games)| format!(", divergence {} in {games}", row.divergence()));
    Some(format!(
        "Applies in {} and decides {decides}; move match {} in {games} games{}.",
        row.coverage(),
        row.move_match(),
        scored.unwrap_or_default()
    ))
}

/// `sentence` as Prolog comment lines of at most 100 columns.
fn comment(sentence: &str) -> String {
    let words = sentence.split_whitespace().map(str::to_owned);
    let lines = words.coalesce(|line, word| {
        if line.len() + word.len() < 98 { Ok(format!("{line} {word}")) } else { Err((line, word)) }
    });
    lines.map(|line| format!("% {line}\n")).collect()
}
