//! The report of rules that were learnt or scored.

use itertools::Itertools;

use super::distribution::{box_row, histogram, percentile};
use super::illustration::illustrate;
use super::rule_card::RuleCard;
use crate::chess::measure::{CurvePoint, Evaluation, Figures, Record, ThemeFigures};
use crate::chess::rules::RuleSet;
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::plot::{Mark, PALETTE, Plot};
use crate::report::table::{Cell, Table, count, percent, rounded};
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
    let title = match (&record.theme, rules.playbook().len()) {
        (Some(figures), _) => format!("Rules for the theme {}", figures.theme),
        (None, 1) => "A playbook of one rule".to_owned(),
        (None, many) => format!("A playbook of {} rules", count(many)),
    };
    let mut page = Page::new("Chess", title);
    if let Some(figures) = &record.theme {
        add_theme(&mut page, figures)?;
    }
    if let Some(evaluation) = &record.evaluation {
        add_headline(&mut page, evaluation);
        add_measures(&mut page, "Measures", evaluation)?;
        add_divergences(&mut page, evaluation, &record)?;
    }
    if let Some(weak) = &record.weak {
        add_measures(&mut page, "Under the weak engine", weak)?;
    }
    add_curve(&mut page, &record.curve)?;
    add_rules(&mut page, &rules, &record)?;
    Ok(page)
}

fn add_headline(page: &mut Page, evaluation: &Evaluation) {
    let playbook = &evaluation.playbook;
    if let Some((own, random)) = playbook.divergence.zip(playbook.random_divergence) {
        page.fact("Divergence", format!("{own:.0} cp"));
        page.fact("Random moves", format!("{random:.0} cp"));
    }
    if let Some(share) = playbook.move_match {
        page.fact("Move match", percent(share));
    }
    page.fact("Coverage", percent(playbook.coverage));
    page.fact("Literals", count(evaluation.literals));
    page.fact("Positions", count(evaluation.positions));
}

fn add_theme(page: &mut Page, figures: &ThemeFigures) -> Result<(), ReportError> {
    page.fact("Puzzles", count(figures.puzzles));
    page.fact("With the theme", count(figures.positives));
    page.fact("Literals", count(figures.literals));
    page.heading("Measures");
    let rows = figures.rules.iter().map(|rule| {
        [
            Cell::text(&rule.name),
            Cell::maybe(rule.precision.map(percent)),
            Cell::number(percent(rule.recall)),
            Cell::bar(format!("{:.3}", rule.f1), rule.f1),
        ]
    });
    page.add(&Table::new(["Rule", "Precision", "Recall", "F1"], rows))
}

fn add_measures(
    page: &mut Page,
    heading: &str,
    evaluation: &Evaluation,
) -> Result<(), ReportError> {
    page.heading(heading);
    if let Some(engine) = &evaluation.engine {
        page.text(format!(
            "Divergence is the mean gap between the scores of the suggested and the played move, \
             in centipawns: lower is closer. Scores are by {engine}, in {} positions.",
            count(evaluation.scored_positions),
        ));
    }
    let baselines = &evaluation.baselines;
    let whole = [
        ("The playbook", Some(&evaluation.playbook)),
        ("Random moves", Some(&baselines.random)),
        ("The engine's best", baselines.engine_best.as_ref()),
    ];
    let whole = whole.into_iter().filter_map(|(name, figures)| Some((name, figures?)));
    let rules = evaluation.rules.iter().map(|rule| (rule.name.as_str(), &rule.figures));
    let rows = whole.chain(rules).map(|(name, figures)| {
        [
            Cell::text(name),
            Cell::maybe(figures.divergence.map(rounded)),
            Cell::maybe(figures.random_divergence.map(rounded)),
            Cell::maybe(figures.move_match.map(percent)),
            Cell::maybe(figures.accuracy.map(percent)),
            Cell::bar(percent(figures.coverage), figures.coverage),
        ]
    });
    let header = ["", "Divergence", "Random, same positions", "Move match", "Accuracy", "Coverage"];
    page.add(&Table::new(header, rows))
}

fn add_divergences(
    page: &mut Page,
    evaluation: &Evaluation,
    record: &Record,
) -> Result<(), ReportError> {
    let baselines = &evaluation.baselines;
    let Some(random) = baselines.random.divergence else { return Ok(()) };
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
    let caption = "Over the positions where each applies. Boxes are quartiles, whiskers reach the \
                   10th and 90th percentiles, and dots are means.";
    page.figure("divergence-boxes", caption, &with_baselines(boxes))?;

    let values = record.divergences.get("(playbook)").map(widen).unwrap_or_default();
    let mut positions = Plot::new(DIVERGENCE, "Positions");
    histogram(&mut positions, &values, percentile(&values, 95).max(random * 1.1));
    let caption = "The playbook, where it applies. The last bar holds all larger values.";
    page.figure("divergence-histogram", caption, &with_baselines(positions))?;

    let means = evaluation.rules.iter().filter_map(|rule| rule.figures.divergence).collect_vec();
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
    if !record.illustrations.is_empty() {
        page.text(
            "The first rule that applies decides. Green arrows are the moves that a rule suggests, \
             and yellow squares the ones that it speaks of. A blue arrow is another move that was \
             played.",
        );
    }
    for predicate in rules.predicates().iter().take(MAX_CARDS) {
        let mut card = RuleCard::of(predicate);
        let measured = record.evaluation.iter().flat_map(|evaluation| &evaluation.rules);
        card.figures = measured
            .filter(|rule| rule.name == predicate.name())
            .map(|rule| figures_line(&rule.figures))
            .collect();
        let examples = record.illustrations.iter().filter(|it| it.rule == predicate.name());
        let rule = rules.rules().iter().find(|rule| rule.name() == predicate.name());
        card.diagrams.diagrams = examples.filter_map(|it| illustrate(rule?, it)).collect();
        page.add(&card)?;
    }
    if rules.predicates().len() > MAX_CARDS {
        page.text(format!("These are the first {MAX_CARDS}; record.json has them all."));
    }
    Ok(())
}

fn figures_line(figures: &Figures) -> String {
    let matched = figures.accuracy.map(|share| {
        format!(" In {} of them it suggests the move that was played.", percent(share))
    });
    format!(
        "It applies in {} of positions.{}",
        percent(figures.coverage),
        matched.unwrap_or_default()
    )
}
