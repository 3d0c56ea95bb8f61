//! The report of rules that were learnt or scored.

use itertools::Itertools;

use super::distribution::{box_row, histogram, percentile};
use super::illustration::illustrate;
use super::rule_card::RuleCard;
use crate::chess::measure::{
    Calibration, CurvePoint, Evaluation, Record, Row, Shown, ThemeFigures, positions_from,
};
use crate::chess::rules::{POINTS_TO_DOUBLE, RuleSet};
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::plot::{Mark, PALETTE, Plot};
use crate::report::table::{Cell, Table, count};
use crate::runs::RunView;
use crate::source::Source;

const MAX_CARDS: usize = 200;
const MAX_BOXES: usize = 24;
/// Fewer rules than this make no histogram of their own.
const MIN_RULES_FOR_HISTOGRAM: usize = 8;
const DIVERGENCE: &str = "Divergence in centipawns";

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let record = Record::load(run)?.ok_or_else(|| ReportError::NothingYet(run.path().into()))?;
    let rules = RuleSet::parse(&Source::new("record.json", &record.text))?;
    let form = if rules.points().is_some() { "scorecard" } else { "playbook" };
    let title = match (&record.theme, rules.playbook().len()) {
        (Some(figures), _) => format!("Rules for the theme {}", figures.theme),
        (None, 1) => format!("A {form} of one rule"),
        (None, many) => format!("A {form} of {} rules", count(many)),
    };
    let mut page = Page::new("Chess", title);
    if let Some(figures) = &record.theme {
        add_theme(&mut page, figures)?;
    }
    if let Some(evaluation) = &record.evaluation {
        add_headline(&mut page, evaluation);
        add_measures(&mut page, evaluation)?;
        add_calibration(&mut page, evaluation)?;
        add_scores(&mut page, "Under the engine", evaluation)?;
        add_divergences(&mut page, evaluation, &record)?;
    }
    if let Some(weak) = &record.weak {
        add_scores(&mut page, "Under the weak engine", weak)?;
    }
    add_curve(&mut page, &record.curve)?;
    add_rules(&mut page, &rules, &record)?;
    Ok(page)
}

fn add_headline(page: &mut Page, evaluation: &Evaluation) {
    let overall = evaluation.overall();
    if overall.divergence().value().is_some() {
        page.fact("Divergence", format!("{} cp", overall.divergence()));
        page.fact("Random moves", format!("{} cp", evaluation.random().divergence()));
    }
    page.fact("Move match", overall.move_match());
    match &evaluation.forecast {
        Some(forecast) => page.fact("Log-loss", forecast.shown(evaluation.games)[0]),
        None => page.fact("Coverage", evaluation.row("", &evaluation.playbook).coverage()),
    }
    page.fact("Literals", count(evaluation.literals));
    page.fact("Positions", count(evaluation.positions));
    evaluation.games.inspect(|games| page.fact("Games", count(*games)));
}

fn add_theme(page: &mut Page, figures: &ThemeFigures) -> Result<(), ReportError> {
    page.fact("Puzzles", count(figures.puzzles));
    page.fact("With the theme", count(figures.positives));
    page.fact("Literals", count(figures.literals));
    page.heading("Measures");
    page.text(format!(
        "{} {}",
        figures.provenance.describe(figures.population.plural()),
        Shown::legend(figures.population.plural())
    ));
    let rows = figures.rules.iter().map(|rule| {
        let [precision, recall, f1] = figures.shown(rule);
        let bar = Cell::bar(f1.with_decimals(3).to_string(), f1.value().unwrap_or(0.0));
        [Cell::text(&rule.name), Cell::number(precision), Cell::number(recall), bar]
    });
    page.add(&Table::new(["Rule", "Precision", "Recall", "F1"], rows))?;
    page.text(
        "Precision is the share with the theme among the solutions for which a rule holds, and recall \
         the share of those with the theme for which it holds. F1 is their harmonic mean.",
    );
    Ok(())
}

fn add_measures(page: &mut Page, evaluation: &Evaluation) -> Result<(), ReportError> {
    page.heading("Measures");
    let subject = match evaluation.forecast {
        Some(_) => "the moves with most points",
        None => "the playbook with a random move where no rule applies",
    };
    page.text(format!(
        "{}. {} The figures at the top are those of {subject}. {}",
        evaluation.sample(),
        evaluation.provenance.describe("games"),
        Shown::legend("games"),
    ));
    let rows = rows_of(evaluation)
        .filter(|row| row.is_of_all_positions)
        .map(|row| cells(&row, [Some(row.figures.positions), row.figures.games], &row.measures()));
    page.add(&Table::new(header(&Row::MEASURES), rows))?;
    page.text(
        "Coverage is the share of positions in which a rule applies. In those, accuracy is how often \
         the played move is among its suggestions, and move match the chance that one drawn from them \
         is the played move. Precision is the share of all its suggestions that were played, and recall \
         the share of all played moves that it suggested.",
    );
    Ok(())
}

fn add_calibration(page: &mut Page, evaluation: &Evaluation) -> Result<(), ReportError> {
    let Some(forecast) = &evaluation.forecast else { return Ok(()) };
    page.heading("Probabilities");
    page.text(format!(
        "{} Legal moves are grouped by the probability that the scorecard gives them. Where it is \
         well calibrated, they are played as often as predicted.",
        forecast.describe(evaluation.games)
    ));
    let rows = forecast.calibration.iter().map(|group| group.cells().map(Cell::number));
    page.add(&Table::new(Calibration::COLUMNS.map(capitalised), rows))
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn add_scores(page: &mut Page, heading: &str, evaluation: &Evaluation) -> Result<(), ReportError> {
    let Some(sample) = evaluation.scored_sample() else { return Ok(()) };
    page.heading(heading);
    page.text(format!(
        "{sample}. Divergence is the mean gap between the scores of the suggested and the played \
         move, in centipawns: lower is closer. Beside it are those of a random move and of the \
         engine's best, on the same positions."
    ));
    let rows = rows_of(evaluation).map(|row| {
        let counts = [row.figures.scored_positions, row.figures.scored_games];
        cells(&row, counts, &row.scored_measures())
    });
    page.add(&Table::new(header(&Row::SCORED_MEASURES), rows))
}

/// The playbook and the baselines come before the rules, since a long table is cut.
fn rows_of(evaluation: &Evaluation) -> impl Iterator<Item = Row<'_>> {
    let mut rows = evaluation.rows();
    rows.rotate_left(evaluation.rules.len());
    rows.into_iter()
}

fn header(measures: &[&str]) -> Vec<String> {
    let capitalised = measures.iter().copied().map(capitalised);
    ["", "Positions", "Games"].map(str::to_owned).into_iter().chain(capitalised).collect()
}

fn cells(row: &Row, counts: [Option<usize>; 2], measures: &[Shown]) -> Vec<Cell> {
    let counts = counts.map(|number| Cell::maybe(number.map(count)));
    [Cell::text(row.name)]
        .into_iter()
        .chain(counts)
        .chain(measures.iter().map(Cell::number))
        .collect()
}

fn add_divergences(
    page: &mut Page,
    evaluation: &Evaluation,
    record: &Record,
) -> Result<(), ReportError> {
    let baselines = &evaluation.baselines;
    let Some(random) = evaluation.random().divergence().value() else { return Ok(()) };
    let with_baselines = |mut plot: Plot| {
        let best = baselines.engine_best.as_ref().and_then(|figures| figures.divergence);
        plot.series("The mean of random moves", PALETTE[1], [Mark::Level(random)]);
        plot.series("The mean of the engine's best moves", PALETTE[2], best.map(Mark::Level));
        plot
    };
    let widen = |values: &Vec<f32>| values.iter().copied().map(f64::from).collect_vec();
    page.heading("Divergence");
    let mut boxes = Plot::new(DIVERGENCE, "");
    for (name, values) in record.divergences.iter().take(MAX_BOXES) {
        box_row(&mut boxes, name, &widen(values));
    }
    let caption = "Over the scored positions where each applies; the playbook moves at random where \
                   no rule does. Boxes are quartiles, whiskers reach the 10th and 90th percentiles, \
                   and dots are means.";
    let caption = match record.divergences.len() {
        ..=MAX_BOXES => caption.to_owned(),
        _ => {
            let shown = record.divergences.keys().take(MAX_BOXES).filter(|it| !it.starts_with('('));
            format!(
                "{caption} These are the first {} of {} rules.",
                shown.count(),
                evaluation.rules.len()
            )
        }
    };
    page.figure("divergence-boxes", &caption, &with_baselines(boxes))?;

    let values = record.divergences.get("(playbook)").map(widen).unwrap_or_default();
    let mut positions = Plot::new(DIVERGENCE, "Positions");
    histogram(&mut positions, &values, percentile(&values, 95).max(random * 1.1));
    let caption = "The playbook, with a random move where no rule applies. The last bar holds all \
                   larger values.";
    page.figure("divergence-histogram", caption, &with_baselines(positions))?;

    let means = evaluation
        .rules
        .iter()
        .filter_map(|it| evaluation.row("", &it.figures).divergence().value())
        .collect_vec();
    let mut rules = Plot::new(DIVERGENCE, "Rules");
    if means.len() >= MIN_RULES_FOR_HISTOGRAM {
        histogram(&mut rules, &means, percentile(&means, 100));
    }
    page.figure("divergence-of-rules", "The mean of each rule.", &with_baselines(rules))
}

fn add_curve(page: &mut Page, curve: &[CurvePoint]) -> Result<(), ReportError> {
    if curve.len() < 2 {
        return Ok(());
    }
    page.heading("Learning");
    let mut by_time = Plot::new("Seconds", "Cost in training");
    let points = curve.iter().map(|now| (now.seconds, now.cost)).collect_vec();
    by_time.draw(PALETTE[0], [Mark::steps(&points)]);
    page.figure("progress", "The cost of the best playbook so far.", &by_time)?;
    let mut by_size = Plot::new("Literals", "Cost in training");
    let points = curve.iter().map(|now| (now.literals as f64, now.cost));
    by_size.draw(PALETTE[0], [Mark::Dots(points.collect())]);
    page.figure(
        "size",
        "Performance against size, for each playbook that was once the best.",
        &by_size,
    )
}

fn add_rules(page: &mut Page, rules: &RuleSet, record: &Record) -> Result<(), ReportError> {
    page.heading("The rules");
    page.text(match rules.points() {
        Some(_) => format!(
            "A move gets the points of every rule that holds for it, and the move with most is \
             played. Each {POINTS_TO_DOUBLE} points double its odds."
        ),
        None if record.theme.is_some() => "Each rule is a definition of the theme.".to_owned(),
        None => "The first rule that applies decides.".to_owned(),
    });
    if !record.illustrations.is_empty() {
        let boards = match (&record.theme, rules.points()) {
            (Some(_), _) => {
                "A green arrow is a solution for which the rule holds, and a blue one a solution that it misses."
            }
            (None, Some(_)) => {
                "Green arrows are the moves for which a rule holds, and a blue one is another move that was played."
            }
            (None, None) => {
                "Each board is a position that the rule decides. Green arrows are its moves, and a blue one is another move that was played."
            }
        };
        page.text(format!(
            "{boards} Yellow squares are those that the rule speaks of, and a grey arrow is the \
             opponent's last move."
        ));
    }
    for rule in rules.playbook().iter().take(MAX_CARDS) {
        let mut card = RuleCard::within(rules, rule.predicate());
        let rows = record.evaluation.iter().flat_map(Evaluation::rows);
        card.figures = rows.filter(|row| row.name == rule.name()).map(figures_line).collect();
        let examples = record.illustrations.iter().filter(|it| it.rule == rule.name());
        card.diagrams.diagrams = examples.filter_map(|it| illustrate(rules, rule, it)).collect();
        page.add(&card)?;
    }
    note_cut(page, rules.playbook().len());
    let others = rules.predicates().iter().filter(|it| !it.is_rule() || rules.is_helper(it));
    let others = others.collect_vec();
    if !others.is_empty() {
        page.heading("Helpers");
        page.text("The rules may call these definitions, which suggest no moves themselves.");
    }
    others.iter().take(MAX_CARDS).try_for_each(|it| page.add(&RuleCard::within(rules, it)))?;
    note_cut(page, others.len());
    Ok(())
}

fn note_cut(page: &mut Page, cards: usize) {
    if cards > MAX_CARDS {
        page.text(format!("These are the first {MAX_CARDS} of {cards}; record.json has them all."));
    }
}

fn figures_line(row: Row) -> String {
    let sample = positions_from(row.figures.positions, row.figures.games);
    let matched = row
        .accuracy()
        .value()
        .map(|_| format!(" In {} of them it suggests the move that was played.", row.accuracy()));
    format!("It applies in {sample}.{}", matched.unwrap_or_default())
}
