//! A file of rules, and the playbook or scorecard that it holds.

use std::fmt;
use std::path::Path;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::check::check;
use super::parse::parse;
use super::scorecard::{self, Totals};
use super::{
    Clause, CompileError, Matcher, MoveSet, Position, Predicate, Query, Witness, vocabulary,
};
use crate::source::{Diagnostic, FileError, Source};

const TACTICS: &str = include_str!("../../../grammars/chess/tactics.pl");

/// Why a file of rules cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Text(#[from] Diagnostic),
}

/// All the clauses of one name with the head (Position, Move).
#[derive(Debug, Clone)]
pub struct Rule {
    predicate: Predicate,
    clauses: Vec<Matcher>,
}

impl Rule {
    pub fn new(predicate: Predicate) -> Result<Self, CompileError> {
        let clauses = predicate.clauses().iter().map(Matcher::compile).try_collect()?;
        Ok(Self { predicate, clauses })
    }

    pub fn name(&self) -> &str {
        self.predicate.name()
    }

    pub fn predicate(&self) -> &Predicate {
        &self.predicate
    }

    /// The literals of its clauses and of the helpers that they call.
    pub fn size(&self) -> usize {
        size(&with_helpers([self.predicate.clone()]))
    }

    /// The legal moves that it suggests. It applies where there are any.
    pub fn moves(&self, position: &Position) -> MoveSet {
        self.moves_among(position, position.all_moves())
    }

    /// Those of `candidates` that it suggests.
    pub fn moves_among(&self, position: &Position, candidates: MoveSet) -> MoveSet {
        let add =
            |found, clause: &Matcher| found | clause.moves_among(position, candidates - found);
        self.clauses.iter().fold(MoveSet::EMPTY, add)
    }

    /// Why it suggests the legal move at `index`; `None` if it does not.
    pub fn witness(&self, position: &Position, index: usize) -> Option<Witness> {
        Witness::find(self.predicate.clauses(), position, index)
    }
}

/// The definitions of one file. Its playbook is the rules that no other calls, in order. In a
/// scorecard they are the rules with points, and the moves with most points are played.
#[derive(Debug, Clone, Default)]
pub struct RuleSet {
    predicates: Vec<Predicate>,
    rules: Vec<Rule>,
    playbook: Vec<Rule>,
    points: Option<Vec<i32>>,
}

impl RuleSet {
    /// The given definitions, followed by the helpers that they call.
    ///
    /// # Panics
    /// If a rule is too large to compile, though it was not too large to define.
    pub fn new(predicates: Vec<Predicate>) -> Self {
        Self::compile(predicates).unwrap_or_else(|(name, error)| panic!("{name}: {error}"))
    }

    fn compile(predicates: Vec<Predicate>) -> Result<Self, (String, CompileError)> {
        let predicates = with_helpers(predicates);
        let called: FxHashSet<_> = predicates.iter().flat_map(helpers).collect();
        let rule =
            |it: &Predicate| Rule::new(it.clone()).map_err(|error| (it.name().to_owned(), error));
        let rules: Vec<Rule> =
            predicates.iter().filter(|it| it.is_rule()).map(rule).try_collect()?;
        let playbook =
            rules.iter().filter(|rule| !called.contains(&rule.predicate)).cloned().collect();
        Ok(Self { predicates, rules, playbook, points: None })
    }

    /// Rules with their points. It panics as [`new`](Self::new) does.
    pub fn scorecard(rules: Vec<(Predicate, i32)>) -> Self {
        let points = |rule: &Rule| Some(rules.iter().find(|it| it.0 == rule.predicate)?.1);
        Self::new(rules.iter().map(|(rule, _)| rule.clone()).collect()).with_points(points)
    }

    fn with_points(self, points: impl Fn(&Rule) -> Option<i32>) -> Self {
        let scored = self.rules.iter().filter_map(|rule| Some((rule.clone(), points(rule)?)));
        let (playbook, points) = scored.unzip();
        Self { playbook, points: Some(points), ..self }
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let mut clauses = parse(source)?;
        let facts = scorecard::take_facts(&mut clauses);
        let predicates = check(source, &clauses, vocabulary())?;
        if predicates.is_empty() {
            let remedy =
                "write one, such as `capture(Position, Move) :- is_capture(Position, Move).`";
            return Err(source.error(0..0, "there are no rules here", remedy));
        }
        let set = Self::compile(predicates).map_err(|(name, error)| {
            let start = source.text().find(&name).unwrap_or(0);
            source.error(
                start..start + name.len(),
                format!("`{name}`: {error}"),
                "split it into smaller rules",
            )
        })?;
        if facts.is_empty() {
            return Ok(set);
        }
        let points = scorecard::read(source, &facts, &set.rules, &set.playbook)?;
        Ok(set.with_points(|rule| points.get(rule.name()).copied()))
    }

    /// Reads a file. Where there is none called `tactics`, that name means [`Self::tactics`].
    pub fn read(path: &Path) -> Result<Self, RulesError> {
        if path == Path::new("tactics") && !path.is_file() {
            return Ok(Self::tactics());
        }
        Ok(Self::parse(&Source::read(path)?)?)
    }

    /// Krishnan's fork and Morales' seven tactics.
    pub fn tactics() -> Self {
        Self::parse(&Source::new("tactics.pl", TACTICS)).expect("the built-in tactics are valid")
    }

    /// Every definition: rules, helpers and concepts with other arguments.
    pub fn predicates(&self) -> &[Predicate] {
        &self.predicates
    }

    /// Every definition with the head (Position, Move), helpers included.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn playbook(&self) -> &[Rule] {
        &self.playbook
    }

    /// For a scorecard, the points of each rule of [`playbook`](Self::playbook).
    pub fn points(&self) -> Option<&[i32]> {
        self.points.as_deref()
    }

    pub fn points_of(&self, predicate: &Predicate) -> Option<i32> {
        Some(self.points()?[self.playbook.iter().position(|rule| rule.predicate == *predicate)?])
    }

    /// For a scorecard, the points of each legal move.
    pub fn totals(&self, position: &Position) -> Option<Totals> {
        let moves = self.playbook.iter().map(|rule| rule.moves(position));
        Some(Totals::new(position, moves.zip(self.points()?.iter().copied())))
    }

    /// A definition as Prolog, with its points if it has any.
    pub fn text_of(&self, predicate: &Predicate) -> String {
        match self.points_of(predicate) {
            Some(points) => format!("{predicate}\npoints({}, {points}).", predicate.name()),
            None => predicate.to_string(),
        }
    }

    /// The definitions about a position that are not rules, such as taught concepts, by name.
    /// Helpers that only make sense with further positions or sets of squares given are left out.
    pub fn concepts(&self) -> Vec<(&str, Query)> {
        let concepts = self.predicates.iter().filter(|it| it.takes_position() && !it.is_rule());
        concepts.filter_map(|it| Some((it.name(), Query::compile(it).ok()?))).collect()
    }

    /// Whether another definition of the file calls `predicate`.
    pub fn is_helper(&self, predicate: &Predicate) -> bool {
        self.predicates.iter().flat_map(helpers).contains(predicate)
    }

    /// The number of literals, with each helper counted once.
    pub fn size(&self) -> usize {
        size(&self.predicates)
    }

    /// The first rule of the playbook that applies: its index, and its moves. A scorecard gives
    /// its moves with most points, and the rule that adds most to one of them.
    pub fn suggest(&self, position: &Position) -> Option<(usize, MoveSet)> {
        if let Some(points) = self.points() {
            let best = Some(self.totals(position)?.best()).filter(|best| !best.is_empty())?;
            let holds = |index: usize| !self.playbook[index].moves_among(position, best).is_empty();
            let weightiest = (0..points.len()).max_by_key(|index| (holds(*index), points[*index]));
            return Some((weightiest?, best));
        }
        let moves = self.playbook.iter().map(|rule| rule.moves(position));
        moves.enumerate().find(|(_, moves)| !moves.is_empty())
    }

    /// The same file with each clause of the playbook as a rule of its own: `f_1`, `f_2` and so on.
    /// In a scorecard, each has the points of its rule.
    pub fn by_clause(&self) -> Self {
        let split = |rule: &Rule| match rule.predicate.clauses() {
            [_] => vec![rule.predicate.clone()],
            clauses => (clauses.iter().enumerate())
                .map(|(index, clause)| {
                    Predicate::define(
                        format!("{}_{}", rule.name(), index + 1),
                        vec![clause.clone()],
                    )
                })
                .map(|defined| defined.expect("it compiled as part of its rule"))
                .collect(),
        };
        let Some(points) = self.points() else {
            return Self::new(self.playbook.iter().flat_map(split).collect());
        };
        let scored = self.playbook.iter().zip(points);
        let clauses =
            scored.flat_map(|(rule, points)| split(rule).into_iter().map(|it| (it, *points)));
        Self::scorecard(clauses.collect())
    }
}

/// The predicates outside the vocabulary that `predicate` calls directly.
fn helpers(predicate: &Predicate) -> impl Iterator<Item = Predicate> {
    let called = predicate.clauses().iter().flat_map(Clause::atoms).map(|atom| &atom.predicate);
    called.filter(|it| !it.is_built_in()).cloned()
}

pub(crate) fn with_helpers(predicates: impl IntoIterator<Item = Predicate>) -> Vec<Predicate> {
    let mut all: IndexSet<_> = predicates.into_iter().collect();
    let mut visited = 0;
    while let Some(next) = all.get_index(visited).cloned() {
        all.extend(helpers(&next));
        visited += 1;
    }
    all.into_iter().collect()
}

fn size(predicates: &[Predicate]) -> usize {
    predicates.iter().flat_map(Predicate::clauses).map(Clause::size).sum()
}

/// The file, as Prolog.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.predicates.iter().map(|it| self.text_of(it)).format("\n\n"))
    }
}
