//! The report of a concept that was taught.

use super::diagram::{Diagram, Diagrams};
use super::rule_card::RuleCard;
use crate::chess::rules::RuleSet;
use crate::chess::teach::Record;
use crate::report::ReportError;
use crate::report::page::Page;
use crate::runs::RunView;
use crate::source::Source;

const MAX_QUESTIONS: usize = 300;

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let record = Record::load(run)?.ok_or_else(|| ReportError::NothingYet(run.path().into()))?;
    let mut page = Page::new("Chess lesson", "A concept taught by questions");
    let yes = record.answers.iter().filter(|answer| answer.yes).count();
    page.fact("Questions", record.answers.len());
    page.fact("Answered yes", yes);
    page.fact("Answered no", record.answers.len() - yes);
    page.heading("The definition");
    if record.definition.is_empty() {
        page.text("The lesson has not reached a definition yet.");
    } else {
        let rules = RuleSet::parse(&Source::new("lesson.json", &record.definition))?;
        page.fact("Literals", rules.size());
        rules.predicates().iter().try_for_each(|concept| page.add(&RuleCard::of(concept)))?;
    }
    page.heading("The questions");
    let questions = record.answers.iter().zip(1..=MAX_QUESTIONS).map(|(answer, number)| {
        let reply = if answer.yes { "yes" } else { "no" };
        Diagram::new(&answer.fen, &format!("Question {number}: {reply}."))
    });
    let boards =
        std::iter::once(Diagram::new(&record.start, "The first example.")).chain(questions);
    page.add(&Diagrams { diagrams: boards.flatten().collect() })?;
    Ok(page)
}
