//! An evaluation as people read it, in a terminal or a report.

use super::{Evaluation, Figures, Shown};

/// One way of suggesting moves, and its figures as they are shown.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    pub name: &'a str,
    pub figures: &'a Figures,
    /// The engine's best move is known only in the scored positions.
    pub is_of_all_positions: bool,
    /// The games in which it could have applied.
    of_games: Option<usize>,
    always_applies: bool,
    /// It suggests the played move by definition.
    always_hits: bool,
}

impl Evaluation {
    /// Such as "292 positions from 100 games".
    pub fn sample(&self) -> String {
        positions_from(self.positions, self.games)
    }

    /// The same for the scored positions, if there was an engine.
    pub fn scored_sample(&self) -> Option<String> {
        let sample = positions_from(self.scored_positions, self.overall().figures.scored_games);
        let drawn = if self.scored_positions < self.positions { ", drawn at random" } else { "" };
        Some(format!("Scored by {}: {sample}{drawn}", self.engine.as_ref()?))
    }

    pub fn row<'a>(&self, name: &'a str, figures: &'a Figures) -> Row<'a> {
        let (of_games, always_applies, always_hits) = (self.games, false, false);
        Row { name, figures, is_of_all_positions: true, of_games, always_applies, always_hits }
    }

    /// The playbook on all positions, with a random move where no rule applies.
    pub fn overall(&self) -> Row<'_> {
        let figures = self.with_fallback.as_ref().unwrap_or(&self.playbook);
        let name = if self.forecast.is_some() { "(scorecard)" } else { "(playbook, else random)" };
        Row { always_applies: true, ..self.row(name, figures) }
    }

    pub fn random(&self) -> Row<'_> {
        let row = self.row("(random move)", &self.baselines.random);
        Row { always_applies: true, always_hits: true, ..row }
    }

    /// The rules, the playbook and the baselines.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<_> =
            self.rules.iter().map(|it| self.row(&it.name, &it.figures)).collect();
        let may_abstain = self.with_fallback.is_some() && self.forecast.is_none();
        rows.extend(may_abstain.then(|| self.row("(playbook)", &self.playbook)));
        rows.extend([self.overall(), self.random()]);
        rows.extend(self.baselines.engine_best.iter().map(|figures| Row {
            is_of_all_positions: self.scored_positions == self.positions,
            always_applies: true,
            ..self.row("(engine best)", figures)
        }));
        let engine_move = self.baselines.engine_move.iter();
        rows.extend(
            engine_move.map(|it| Row { always_applies: true, ..self.row(&it.engine, &it.figures) }),
        );
        rows
    }
}

impl Row<'_> {
    pub const MEASURES: [&'static str; 5] =
        ["coverage", "accuracy", "move match", "precision", "recall"];
    pub const SCORED_MEASURES: [&'static str; 4] =
        ["divergence", "random", "engine best", "move match"];

    /// Those named in [`MEASURES`](Self::MEASURES).
    pub fn measures(&self) -> [Shown; 5] {
        let Figures { precision, recall, games, errors, .. } = self.figures;
        let recall = Shown::percent(*recall, errors.recall, self.of_games);
        [
            self.coverage(),
            self.accuracy(),
            self.move_match(),
            Shown::percent(*precision, errors.precision, *games),
            if self.always_hits { recall.exact() } else { recall },
        ]
    }

    /// Those named in [`SCORED_MEASURES`](Self::SCORED_MEASURES).
    pub fn scored_measures(&self) -> [Shown; 4] {
        let (figures @ Figures { errors, .. }, games) = (self.figures, self.figures.scored_games);
        [
            self.divergence(),
            Shown::number(figures.random_divergence, errors.random_divergence, games),
            Shown::number(figures.engine_best_divergence, errors.engine_best_divergence, games),
            Shown::percent(figures.scored_move_match, errors.scored_move_match, games),
        ]
    }

    pub fn coverage(&self) -> Shown {
        let shown =
            Shown::percent(self.figures.coverage, self.figures.errors.coverage, self.of_games);
        if self.always_applies { Shown::percent(1.0, None, None) } else { shown }
    }

    pub fn accuracy(&self) -> Shown {
        let shown =
            Shown::percent(self.figures.accuracy, self.figures.errors.accuracy, self.figures.games);
        if self.always_hits { shown.exact() } else { shown }
    }

    pub fn move_match(&self) -> Shown {
        Shown::percent(self.figures.move_match, self.figures.errors.move_match, self.figures.games)
    }

    pub fn divergence(&self) -> Shown {
        Shown::number(
            self.figures.divergence,
            self.figures.divergence_error,
            self.figures.scored_games,
        )
    }
}

/// Such as "292 positions from 100 games".
pub fn positions_from(positions: usize, games: Option<usize>) -> String {
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let games = games.map(|games| format!(" from {games} game{}", plural(games)));
    format!("{positions} position{}{}", plural(positions), games.unwrap_or_default())
}
