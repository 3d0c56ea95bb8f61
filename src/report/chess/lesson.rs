//! The report of a concept that was taught.

use serde_json::{Value, json};

use super::diagram::{Diagram, Diagrams};
use super::rule_card::RuleCard;
use crate::budget::StopReason;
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
    // An earlier sitting's result says nothing of later answers.
    let result = run.result::<Value>()?.filter(|it| it["questions"] == record.answers.len());
    add_definition(&mut page, &record, &result.unwrap_or_default())?;
    page.heading("The questions");
    if record.answers.len() > MAX_QUESTIONS {
        let all = record.answers.len();
        page.text(format!(
            "These are the first {MAX_QUESTIONS} of {all}; lesson.json has them all."
        ));
    }
    let questions = record.answers.iter().zip(1..=MAX_QUESTIONS).map(|(answer, number)| {
        let reply = if answer.yes { "yes" } else { "no" };
        Diagram::new(&answer.fen, &format!("Question {number}: {reply}."))
    });
    let boards =
        std::iter::once(Diagram::new(&record.start, "The first example.")).chain(questions);
    page.add(&Diagrams { diagrams: boards.flatten().collect() })?;
    Ok(page)
}

fn add_definition(page: &mut Page, record: &Record, result: &Value) -> Result<(), ReportError> {
    let is_finished = result["stop_reason"] == json!(StopReason::SpaceExhausted);
    match result["counterexample"].as_str() {
        _ if !is_finished => {
            page.heading("The definition so far");
            page.text("The lesson is unfinished, so further answers may change it.");
        }
        Some(fen) => {
            page.heading("A definition that fails the check");
            page.text("No questions are left, but this is not the concept.");
            let board = Diagram::new(fen, "The oracle disagrees here.");
            page.add(&Diagrams { diagrams: board.into_iter().collect() })?;
        }
        None => page.heading("The definition"),
    }
    let rules = RuleSet::parse(&Source::new("lesson.json", &record.definition));
    let Some(rules) = (!record.definition.is_empty()).then_some(rules).transpose()? else {
        page.text("The lesson has not reached a definition yet.");
        return Ok(());
    };
    let Some(concept) = rules.predicates().iter().find(|it| !rules.is_helper(it)) else {
        return Ok(());
    };
    let counted = || concept.clauses().iter().map(|clause| clause.size() as u64).sum();
    page.fact("Literals", result["literals"].as_u64().unwrap_or_else(counted));
    page.add(&RuleCard::new(concept.name(), &record.english, &record.definition))
}
