//! Chess figures as text.

use stratagem::chess::measure::{Evaluation, Figures, ThemeFigures};

use crate::cli::tables::{number, percent, table};

/// With its standard error.
pub fn divergence(figures: &Figures) -> String {
    let error = figures.divergence_error.map_or(String::new(), |error| format!(" ± {error:.0}"));
    number(figures.divergence, 0) + &error
}

pub fn evaluation(evaluation: &Evaluation) -> String {
    let Evaluation { positions, scored_positions, engine, baselines, .. } = evaluation;
    let header = [
        "rule",
        "coverage",
        "accuracy",
        "move match",
        "precision",
        "recall",
        "divergence",
        "random",
        "engine best",
    ];
    let columns = if engine.is_some() { header.len() } else { 6 };
    let row = |(name, figures): (&str, &Figures)| {
        let mut row = vec![name.to_owned(), percent(figures.coverage), percent(figures.accuracy)];
        row.extend([figures.move_match, figures.precision, Some(figures.recall)].map(percent));
        row.extend([
            divergence(figures),
            number(figures.random_divergence, 0),
            number(figures.engine_best_divergence, 0),
        ]);
        row.truncate(columns);
        row
    };
    let rules = evaluation.rules.iter().map(|rule| (rule.name.as_str(), &rule.figures));
    let others = [("(playbook)", &evaluation.playbook), ("(random move)", &baselines.random)]
        .into_iter()
        .chain(baselines.engine_best.as_ref().map(|figures| ("(engine best)", figures)))
        .chain([("(played move)", &baselines.played)]);
    let scored = match engine {
        Some(engine) if scored_positions < positions => {
            format!(", {scored_positions} of them scored by {engine}")
        }
        Some(engine) => format!(", scored by {engine}"),
        None => String::new(),
    };
    format!(
        "{positions} positions{scored}\n\n{}\n",
        table(&header[..columns], 1, rules.chain(others).map(row))
    )
}

pub fn theme(figures: &ThemeFigures) -> String {
    let ThemeFigures { theme, puzzles, positives, .. } = figures;
    let rows = figures.rules.iter().map(|rule| {
        let shares =
            [rule.precision, Some(rule.recall), Some(rule.f1)].map(|share| number(share, 3));
        [rule.name.clone()].into_iter().chain(shares).collect()
    });
    let table = table(["rule", "precision", "recall", "F1"], 1, rows);
    format!("{puzzles} two-move puzzles, {positives} with the theme {theme}\n\n{table}\n")
}
