//! Answers in a table: a row for each participant, or a row for each answer.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Answer, EXPERIENCE_LEVELS, Experience, Participant, Study};
use crate::source::{Diagnostic, Source};
use crate::table::{Row, Table};

/// Where a row has its answers.
enum Layout {
    /// The column of each task that has one, with the task's index.
    Wide(Vec<(usize, usize)>),
    Long {
        task: usize,
        choice: usize,
    },
}

struct Survey<'a> {
    study: &'a Study,
    source: &'a Source,
    table: &'a Table,
}

impl Study {
    pub(super) fn parse_survey(&self, source: &Source) -> Result<Vec<Participant>, Diagnostic> {
        let table = &Table::read(source, &["programming", "rts"])?;
        let survey = Survey { study: self, source, table };
        let layout = survey.layout()?;
        // Qualtrics puts two more rows of headings under the header.
        let is_heading = |row: &Row| row.cell(0).starts_with("{\"ImportId\"");
        let headings = table.rows().iter().take(2).position(is_heading).map_or(0, |at| at + 1);
        let mut participants = IndexMap::<String, Participant>::new();
        for (number, row) in table.rows().iter().enumerate().skip(headings) {
            let answers = survey.answers(row, &layout)?;
            if answers.is_empty() {
                continue;
            }
            let code = match (survey.cell(row, "participant"), &layout) {
                ("", Layout::Wide(_)) => format!("{} row {}", source.name(), number + 1),
                ("", _) => {
                    return Err(survey.fault(
                        row,
                        "the row names no participant",
                        "give a code in the column `participant`",
                    ));
                }
                (code, _) => code.to_owned(),
            };
            let experience = Experience {
                programming: survey.level(row, "programming")?,
                rts: survey.level(row, "rts")?,
            };
            let simulated = survey.cell(row, "simulated").eq_ignore_ascii_case("true");
            let new = || Participant {
                code: code.clone(),
                experience,
                answers: BTreeMap::new(),
                simulated,
            };
            let person = participants.entry(code.clone()).or_insert_with(new);
            let mut clash = |(task, answer)| {
                person.answers.insert(task, answer).is_some_and(|old| old != answer)
            };
            if answers.into_iter().any(&mut clash) || person.experience != experience {
                let problem = format!("this contradicts an earlier row of participant `{code}`");
                return Err(survey.fault(row, &problem, "remove one, or give each their own code"));
            }
        }
        Ok(participants.into_values().collect())
    }
}

impl Survey<'_> {
    fn fault(&self, row: &Row, problem: &str, remedy: &str) -> Diagnostic {
        self.source.error(row.span(), problem, remedy)
    }

    fn cell<'r>(&self, row: &'r Row, column: &str) -> &'r str {
        self.table.column(column).map_or("", |column| row.cell(column))
    }

    fn layout(&self) -> Result<Layout, Diagnostic> {
        if let (Some(task), Some(choice)) = (self.table.column("task"), self.table.column("choice"))
        {
            return Ok(Layout::Long { task, choice });
        }
        // A form's column is often headed by the whole question: "T01. Which state follows?"
        let task_of = |name: &str| {
            self.study.task_named(name.split(|it: char| !it.is_alphanumeric()).next()?)
        };
        let named = self.table.header().cells().enumerate();
        let columns: Vec<_> =
            named.filter_map(|(column, name)| Some((column, task_of(name)?))).collect();
        if columns.is_empty() {
            let remedy = "head a column with each task's name (T01, T02, …), or give the columns `task` and `choice`";
            return Err(self.fault(self.table.header(), "no column holds answers", remedy));
        }
        Ok(Layout::Wide(columns))
    }

    fn answers(&self, row: &Row, layout: &Layout) -> Result<Vec<(usize, Answer)>, Diagnostic> {
        let (cells, seconds) = match *layout {
            Layout::Wide(ref columns) => (columns.clone(), None),
            Layout::Long { task, choice } => {
                let task = self.study.task_named(row.cell(task)).ok_or_else(|| {
                    let problem = format!("the study has no task `{}`", row.cell(task));
                    self.fault(row, &problem, "tasks are called T01, T02, …")
                })?;
                (vec![(choice, task)], self.cell(row, "seconds").replace(',', ".").parse().ok())
            }
        };
        let given = cells.into_iter().filter(|&(column, _)| !row.cell(column).is_empty());
        let read = |(column, task): (usize, usize)| match row.cell(column).parse() {
            Ok(choice) => Ok((task, Answer { choice, seconds })),
            Err(_) => {
                let problem =
                    format!("`{}` is no choice of {}", row.cell(column), self.study.tasks[task].id);
                Err(self.fault(row, &problem, "give A, B, C or D, or nothing for a skipped task"))
            }
        };
        given.map(read).collect()
    }

    fn level(&self, row: &Row, column: &str) -> Result<u8, Diagnostic> {
        let text = self.cell(row, column);
        let is_meant = |(level, name): &(u8, &str)| {
            name.eq_ignore_ascii_case(text) || text.parse() == Ok(f64::from(*level))
        };
        (0..).zip(EXPERIENCE_LEVELS).find(is_meant).map(|(level, _)| level).ok_or_else(|| {
            let remedy = format!("give 0 to 4, or one of: {}", EXPERIENCE_LEVELS.join(", "));
            self.fault(row, &format!("`{text}` is no level of `{column}` experience"), &remedy)
        })
    }
}
