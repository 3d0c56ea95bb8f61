//! Participants' answers, and the files that the questionnaire saves.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::factors::Values;
use super::{EXPERIENCE_LEVELS, Experience, Factor, Letter, Study, StudyError, parse_json};
use crate::source::{Diagnostic, FileError, Source};
use crate::table::to_csv;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Answer {
    pub choice: Letter,
    pub seconds: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Participant {
    /// A random code, or whatever the survey service calls the response.
    pub code: String,
    pub experience: Experience,
    /// By the task's index.
    pub answers: BTreeMap<usize, Answer>,
    pub simulated: bool,
}

impl Participant {
    /// Whether `self` is the same sitting as `other`, saved at the same time or later.
    fn extends(&self, other: &Self) -> bool {
        self.experience == other.experience
            && other.answers.iter().all(|(task, answer)| self.answers.get(task) == Some(answer))
    }
}

#[derive(Deserialize)]
struct SavedFile {
    study: String,
    participant: String,
    experience: Experience,
    answers: BTreeMap<String, Answer>,
}

impl Study {
    /// Reads the questionnaire's JSON files and survey services' CSV files, or folders of them.
    /// A participant whose answers come twice counts once.
    pub fn read_answers(&self, paths: &[PathBuf]) -> Result<Vec<Participant>, StudyError> {
        let mut known = BTreeMap::<String, (Participant, PathBuf)>::new();
        for path in files_in(paths)? {
            let source = Source::read(&path)?;
            let participants = match source.text().trim_start().starts_with('{') {
                true => vec![self.parse_saved_file(&source)?],
                false => self.parse_survey(&source)?,
            };
            for new in participants.into_iter().filter(|it| !it.answers.is_empty()) {
                match known.entry(new.code.clone()) {
                    Entry::Vacant(place) => _ = place.insert((new, path.clone())),
                    Entry::Occupied(old) if old.get().0.extends(&new) => {}
                    Entry::Occupied(mut old) if new.extends(&old.get().0) => old.get_mut().0 = new,
                    Entry::Occupied(old) => {
                        let first = old.remove().1;
                        return Err(StudyError::Conflict {
                            participant: new.code,
                            first,
                            second: path,
                        });
                    }
                }
            }
        }
        Ok(known.into_values().map(|(participant, _)| participant).collect())
    }

    fn parse_saved_file(&self, source: &Source) -> Result<Participant, Diagnostic> {
        let file: SavedFile = parse_json(source, "a file that the questionnaire saved")?;
        let fault = |text: &str, problem: String, remedy: &str| {
            let at = source.text().find(text).unwrap_or(0);
            source.error(at..at + text.len(), problem, remedy)
        };
        if file.study != self.id {
            let problem = format!("these answers are not for the study {}", self.id);
            return Err(fault(&file.study, problem, "analyse them with their own study's key"));
        }
        if usize::from(file.experience.programming.max(file.experience.rts))
            >= EXPERIENCE_LEVELS.len()
        {
            return Err(fault("experience", "no such level".into(), "levels go from 0 to 4"));
        }
        let answers = file.answers.into_iter().map(|(id, answer)| match self.task_named(&id) {
            Some(task) => Ok((task, answer)),
            None => {
                Err(fault(&id, "the study has no such task".into(), "use the file as it was saved"))
            }
        });
        let answers = answers.collect::<Result<_, _>>()?;
        Ok(Participant {
            code: file.participant,
            experience: file.experience,
            answers,
            simulated: false,
        })
    }

    /// One row for each answer, joined with the key and the factors. It reads back as answers.
    pub fn answers_csv(&self, participants: &[Participant]) -> String {
        let fixed = ["participant", "simulated", "task", "choice", "correct", "seconds"];
        let factors = Factor::VARIANTS.iter();
        let header =
            fixed.map(String::from).into_iter().chain(factors.clone().map(Factor::to_string));
        let rows = participants.iter().flat_map(|person| {
            person.answers.iter().map(|(&task, Answer { choice, seconds })| {
                let task = &self.tasks[task];
                let values = Values::of(&task.script).read_by(person.experience);
                let cells = [
                    json!(person.code),
                    json!(person.simulated),
                    json!(task.id),
                    json!(choice),
                    json!(task.is_correct(*choice)),
                    json!(seconds),
                ];
                cells.into_iter().chain(values.0.map(|value| Value::from(value as u64)))
            })
        });
        to_csv(header, rows)
    }
}

fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let holds_answers = |path: &Path| {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let hidden = path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
        !hidden && ["json", "csv", "tsv"].iter().any(|&known| ending == known)
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in path.read_dir().map_err(FileError::reading(path))? {
            let file = entry.map_err(FileError::reading(path))?.path();
            files.extend(holds_answers(&file).then_some(file));
        }
    }
    files.sort();
    Ok(files)
}
