//! The text of a learned file: its rules, with their English and figures as comments.

use std::fmt::Write;

use itertools::Itertools;

use crate::chess::explain::english_in;
use crate::chess::learn::Learned;
use crate::chess::measure::{
    Evaluation, Population, RuleFigures, Shown, ThemeFigures, positions_from,
};
use crate::chess::rules::POINTS_TO_DOUBLE;

/// The rules, each under its English and its figures.
pub(super) fn annotated(Learned { rules, record, work }: &Learned) -> String {
    let mut text = format!(
        "% {} literals, learned from {} positions.\n",
        rules.size(),
        work.training_positions
    );
    let (from, mut fallback) = (work.figures_from(), ", with a random move where no rule applies");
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
        let what = figures.population.plural();
        let is_labelled = figures.population == Population::LabelledMoves;
        let are_positive = if is_labelled { "are positive" } else { "have the theme" };
        _ = writeln!(
            text,
            "% {from}: F1 {f1} on {puzzles} {what}, {positives} of which {are_positive}."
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
