//! A lesson: its questions, its answers and the definition that follows from them.

use std::rc::Rc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::definition::{Sketch, define, move_rule};
use super::feature::MAX_ROLES;
use super::perturb::Classes;
use super::relation::{Relation, relations};
use super::scene::Scene;
use super::study::{Example, Study, Verdict};
use super::{Method, TeachError, construct, trim};
use crate::chess::input::parse_fen;
use crate::chess::rules::{Clause, Position, Predicate, Query, RuleSet};
use crate::seed::stream;

/// One question and what the teacher said. A list of them restores a lesson.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub fen: String,
    pub yes: bool,
    /// The teacher rejected the generalisation that followed.
    pub rejected: bool,
    /// How many clauses were finished when it was asked.
    pub clause: usize,
    /// It was asked to find the pieces that matter in a crowded example.
    pub trimming: bool,
}

/// Learns a concept from one position and yes-or-no answers about others.
pub struct Lesson {
    method: Method,
    seed: u64,
    given: RuleSet,
    relations: Rc<[Relation]>,
    /// The first position, then the position of each answer.
    positions: Vec<Position>,
    answers: Vec<Answer>,
    /// The finished clauses, each with the number of the example that it grew from.
    finished: Vec<(usize, Sketch)>,
    /// What they cover.
    covered: Option<Query>,
    study: Option<(Study, Classes)>,
}

impl Lesson {
    /// `start` shows the concept. Its definition may use the concepts of `given`.
    pub fn new(start: Position, method: Method, given: RuleSet, seed: u64) -> Self {
        let relations = relations(method, &given).into();
        let (positions, answers, finished) = (vec![start], Vec::new(), Vec::new());
        Self {
            method,
            seed,
            given,
            relations,
            positions,
            answers,
            finished,
            covered: None,
            study: None,
        }
    }

    /// Puts the lesson where it stood after `answers`.
    pub fn restore(&mut self, answers: Vec<Answer>) -> Result<(), TeachError> {
        self.positions.truncate(1);
        (self.answers, self.finished, self.covered, self.study) =
            (Vec::new(), Vec::new(), None, None);
        for answer in answers {
            while self.finished.len() < answer.clause && self.begin_clause()? {
                self.finish_clause()?;
            }
            if !answer.trimming {
                self.begin_clause()?;
            }
            self.record(parse_fen(&answer.fen)?.into(), answer);
        }
        Ok(())
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The first position is number 0, and that of the first answer number 1.
    pub fn position(&self, number: usize) -> &Position {
        &self.positions[number]
    }

    /// The next position to ask about, or `None` when the lesson is over.
    pub fn question(&mut self) -> Result<Option<Position>, TeachError> {
        let mut random = stream(self.seed, &[self.answers.len() as u64]);
        loop {
            if self.study.is_none() {
                let example = self.unexplained().next().map(|number| &self.positions[number]);
                if let Some(smaller) =
                    example.and_then(|it| trim::question(it, |smaller| self.may_hold(smaller)))
                {
                    return Ok(Some(smaller));
                }
            }
            if !self.begin_clause()? {
                return Ok(None);
            }
            let (study, mut classes) = self.study.take().expect("a clause is begun");
            let open = |position| {
                self.is_open(&position).then(|| Scene::new(position, &self.relations))?
            };
            let question = match self.method {
                Method::Perturb => Ok(classes.question(&study, open, &mut random)),
                Method::Solver => construct::question(&study, &self.relations, open, &mut random),
            };
            self.study = Some((study, classes));
            match question? {
                Some(question) => return Ok(Some(question)),
                None => self.finish_clause()?,
            }
        }
    }

    /// Takes the teacher's word on the position that [`question`](Self::question) gave.
    pub fn answer(&mut self, position: Position, yes: bool) {
        let (clause, trimming) = (self.finished.len(), self.study.is_none());
        let answer = Answer { fen: position.fen(), yes, rejected: false, clause, trimming };
        self.record(position, answer);
    }

    /// Forgets the last answer, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, TeachError> {
        let Some((_, earlier)) = self.answers.split_last() else { return Ok(false) };
        self.restore(earlier.to_vec()).map(|()| true)
    }

    /// Undoes the last generalisation and keeps its example for another clause. Says whether
    /// there was one.
    pub fn reject(&mut self) -> Result<bool, TeachError> {
        let mut answers = self.answers.clone();
        let generalised = |it: &&mut Answer| it.yes && !it.rejected && !it.trimming;
        let Some(last) = answers.iter_mut().rev().find(generalised) else { return Ok(false) };
        last.rejected = true;
        let clause = last.clause;
        answers.iter_mut().for_each(|answer| answer.clause = answer.clause.min(clause));
        self.restore(answers).map(|()| true)
    }

    /// The numbers of a "yes" and a "no" that one clause cannot explain, if the last answer is one.
    pub fn clash(&self) -> Option<(usize, usize)> {
        self.study.as_ref()?.0.clash()
    }

    /// The concept as it is understood so far; `None` while the first example is being trimmed.
    pub fn definition(&self, name: &str) -> Option<Predicate> {
        let best = self.study.as_ref().and_then(|(study, _)| study.best());
        let current = best.map(|space| Sketch::new(&space.frame, space.likely()));
        let sketches = self.finished.iter().map(|it| it.1.clone()).chain(current).collect_vec();
        let negatives = self.negatives().collect_vec();
        (!sketches.is_empty()).then(|| define(name, &sketches, &self.relations, &negatives))
    }

    /// Refuses a name that a rules file could not hold beside the given concepts.
    pub fn check_name(&self, name: &str) -> Result<(), TeachError> {
        let is_word = name.starts_with(char::is_lowercase)
            && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let is_taken = |it: &Predicate| [name, &format!("make_{name}")].contains(&it.name());
        let uses = |it: Predicate| {
            it.clauses().iter().flat_map(Clause::atoms).any(|it| it.predicate.name() == name)
        };
        match name {
            _ if !is_word || name == "not" => Err(TeachError::BadName { name: name.to_owned() }),
            _ if self.given.predicates().iter().any(is_taken)
                || name == "move"
                || self.definition(name).is_some_and(uses) =>
            {
                Err(TeachError::NameInUse { name: name.to_owned() })
            }
            _ => Ok(()),
        }
    }

    /// A file with `concept`, a rule that plays to bring it about, and the given definitions.
    pub fn file(&self, concept: &Predicate) -> RuleSet {
        let own = [concept.clone()].into_iter().chain(move_rule(concept));
        RuleSet::new(own.chain(self.given.predicates().iter().cloned()).collect())
    }

    fn record(&mut self, position: Position, answer: Answer) {
        self.positions.push(position);
        self.answers.push(answer);
        if let Some(example) = self.example(self.answers.len())
            && let Some((study, _)) = &mut self.study
        {
            study.add(example);
        }
    }

    fn verdict(&self, number: usize) -> Verdict {
        match number.checked_sub(1).map(|index| &self.answers[index]) {
            Some(answer) if !answer.yes => Verdict::No,
            Some(answer) if answer.rejected && answer.clause == self.finished.len() => {
                Verdict::Rejected
            }
            _ => Verdict::Yes,
        }
    }

    /// `None` for a crowded position, and for a positive one that a finished clause explains.
    fn example(&self, number: usize) -> Option<Example> {
        let (position, verdict) = (&self.positions[number], self.verdict(number));
        let scene = Scene::new(position.clone(), &self.relations)?;
        (verdict == Verdict::No || !self.is_covered(position)).then_some(Example {
            number,
            scene,
            verdict,
        })
    }

    fn is_covered(&self, position: &Position) -> bool {
        self.covered.as_ref().is_some_and(|query| query.holds(position))
    }

    fn is_open(&self, position: &Position) -> bool {
        let is_same =
            |asked: &Position| asked.board() == position.board() && asked.turn() == position.turn();
        !self.positions.iter().any(is_same) && !self.is_covered(position)
    }

    /// Whether a trimmed example is worth asking: taking more from a "no" seldom makes it a "yes".
    fn may_hold(&self, smaller: &Position) -> bool {
        let is_part_of = |whole: &Position| {
            smaller.board().iter().all(|(at, piece)| whole.board().piece_at(at) == Some(piece))
        };
        self.is_open(smaller) && !self.negatives().any(is_part_of)
    }

    fn negatives(&self) -> impl Iterator<Item = &Position> {
        self.answers.iter().zip(&self.positions[1..]).filter(|it| !it.0.yes).map(|it| it.1)
    }

    /// The positive examples that no finished clause covers, the smallest first.
    fn unexplained(&self) -> impl Iterator<Item = usize> {
        let is_left = |&number: &usize| {
            let was_used = self.finished.iter().any(|(seed, _)| *seed == number);
            self.verdict(number) == Verdict::Yes
                && !was_used
                && !self.is_covered(&self.positions[number])
        };
        (0..self.positions.len())
            .filter(is_left)
            .sorted_by_key(|it| self.positions[*it].board().occupied().count())
    }

    /// Whether a clause is now being studied.
    fn begin_clause(&mut self) -> Result<bool, TeachError> {
        let next = self.unexplained().next();
        if let (None, Some(first)) = (&self.study, next) {
            let pieces = self.positions[first].board().occupied().count();
            let seed = self.example(first).filter(|_| pieces <= MAX_ROLES);
            if seed.is_none() && self.finished.is_empty() {
                return Err(TeachError::TooManyPieces { pieces, fen: self.positions[first].fen() });
            }
            let others = (0..self.positions.len())
                .filter(|it| *it != first)
                .filter_map(|it| self.example(it));
            self.study = seed.map(|seed| {
                (
                    Study::new(seed, others.collect(), &self.relations, self.method),
                    Classes::default(),
                )
            });
        }
        Ok(self.study.is_some())
    }

    fn finish_clause(&mut self) -> Result<(), TeachError> {
        let (study, _) = self.study.as_ref().expect("a clause is begun");
        let best = study
            .best()
            .ok_or_else(|| TeachError::Inexpressible { fen: study.seed.scene.position.fen() })?;
        self.finished.push((study.seed.number, Sketch::new(&best.frame, best.simplest)));
        self.study = None;
        self.covered = self
            .definition("concept")
            .map(|it| Query::compile(&it).expect("it needs only a position"));
        Ok(())
    }
}
