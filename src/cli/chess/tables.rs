//! Chess figures as text.

use stratagem::chess::measure::{Calibration, Evaluation, Row, Shown, ThemeFigures};

use crate::cli::tables::{number, table};

/// One table of all the positions, and one of those that the engine scored.
pub fn evaluation(evaluation: &Evaluation) -> String {
    let rows = evaluation.rows();
    let header = [&["rule", "positions", "games"][..], &Row::MEASURES].concat();
    let cells = |row: &Row| {
        let (positions, games) = (Some(row.figures.positions), row.figures.games);
        let mut measures = row.measures().map(|it| it.to_string());
        // Too few for an estimate, but a count is a fact.
        if let Some(share) = row.figures.accuracy.filter(|_| row.accuracy().is_withheld()) {
            let hits = share * row.figures.positions as f64;
            measures[1] = format!("{hits:.0} of {}", row.figures.positions);
        }
        [row.name.to_owned(), count(positions), count(games)].into_iter().chain(measures).collect()
    };
    let whole = rows.iter().filter(|row| row.is_of_all_positions);
    format!(
        "{}. {}\n\n{}\n{}{}\n{}\n",
        evaluation.sample(),
        evaluation.provenance.describe("games"),
        table(header, 1, whole.map(cells)),
        forecast(evaluation),
        scores(evaluation),
        Shown::legend("games"),
    )
}

fn forecast(evaluation: &Evaluation) -> String {
    let Some(forecast) = &evaluation.forecast else { return String::new() };
    let rows = forecast.calibration.iter().map(|group| group.cells().to_vec());
    format!(
        "\n{}\n\n{}\n",
        forecast.describe(evaluation.games),
        table(Calibration::COLUMNS, 1, rows)
    )
}

pub fn scores(evaluation: &Evaluation) -> String {
    let Some(sample) = evaluation.scored_sample() else { return String::new() };
    if evaluation.scored_positions == 0 {
        return format!("\n{sample}.\n");
    }
    let header = [&["rule", "positions", "games"][..], &Row::SCORED_MEASURES].concat();
    let cells = |row: &Row| {
        let counts = [row.figures.scored_positions, row.figures.scored_games].map(count);
        let measures = row.scored_measures().map(|it| it.to_string());
        [row.name.to_owned()].into_iter().chain(counts).chain(measures).collect()
    };
    format!("\n{sample}.\n\n{}\n", table(header, 1, evaluation.rows().iter().map(cells)))
}

fn count(count: Option<usize>) -> String {
    number(count.map(|count| count as f64), 0)
}

pub fn theme(figures: &ThemeFigures) -> String {
    let ThemeFigures { theme, population, puzzles, positives, .. } = figures;
    let rows = figures.rules.iter().map(|rule| {
        let counts = [rule.true_positives, rule.false_positives].map(|it| it.to_string());
        let shares = figures.shown(rule).map(|share| share.with_decimals(3).to_string());
        [rule.name.clone()].into_iter().chain(counts).chain(shares).collect()
    });
    format!(
        "{puzzles} {population}, {positives} with the theme {theme}. {}\n\n{}\n\n{}\n",
        figures.provenance.describe(figures.population.plural()),
        table(["rule", "right", "wrong", "precision", "recall", "F1"], 1, rows),
        Shown::legend(figures.population.plural()),
    )
}
