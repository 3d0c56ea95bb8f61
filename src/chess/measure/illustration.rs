//! Positions that show a rule at work.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{CastlingMode, Move, Square};

use super::TestSet;
use crate::chess::input::Puzzle;
use crate::chess::rules::{MoveSet, Position, Rule, RuleSet, endpoints};

const PER_RULE: usize = 3;

/// They are drawn from this many positions.
const MAX_POSITIONS: usize = 5_000;

/// A position in which a rule decides or, in a scorecard, applies. Moves are in UCI notation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Illustration {
    pub rule: String,
    pub fen: String,
    pub suggested: Vec<String>,
    pub played: String,
    /// The squares that the opponent's last move left and reached, which a FEN does not hold.
    #[serde(default)]
    pub last_move: Option<[String; 2]>,
    /// The squares that the rule speaks of. Records of version 0.1.0 have none.
    #[serde(default)]
    pub marked: Option<Vec<String>>,
    /// For a theme: whether `played`, the solution, has it.
    #[serde(default)]
    pub is_positive: Option<bool>,
}

impl Illustration {
    fn new(rule: &Rule, position: &Position, suggested: MoveSet, played: Move) -> Self {
        let hit = position.index_of(played).filter(|index| suggested.contains(*index));
        let witness = hit.or(suggested.iter().next()).and_then(|it| rule.witness(position, it));
        let squares = witness.into_iter().flat_map(|it| it.squares).unique();
        let ends = |legal| <[Square; 2]>::from(endpoints(legal)).map(|end| end.to_string());
        Self {
            rule: rule.name().to_owned(),
            fen: position.fen(),
            suggested: position.uci(suggested),
            played: played.to_uci(CastlingMode::Standard).to_string(),
            last_move: position.last_move().map(ends),
            marked: Some(squares.map(|square| square.to_string()).collect()),
            is_positive: None,
        }
    }

    /// A few for each of the first `most` rules of the playbook.
    pub(super) fn of_playbook(rules: &RuleSet, most: usize, test_set: &TestSet) -> Vec<Self> {
        let playbook = &rules.playbook()[..most.min(rules.playbook().len())];
        let (mut found, in_order) = (vec![Vec::new(); playbook.len()], rules.points().is_none());
        for case in test_set.cases.iter().take(MAX_POSITIONS) {
            let Some(last) = found.iter().rposition(|own| own.len() < PER_RULE) else { break };
            let position = case.position.bare_copy();
            let suggestions = playbook[..=last].iter().map(|rule| rule.moves(&position));
            let applying = suggestions.enumerate().filter(|(_, moves)| !moves.is_empty());
            for (at, moves) in applying.take(if in_order { 1 } else { usize::MAX }) {
                if found[at].len() < PER_RULE {
                    found[at].push(Self::new(&playbook[at], &position, moves, case.played));
                }
            }
        }
        found.concat()
    }

    /// For each of the first `most` rules: a puzzle that it finds, one that it wrongly takes, and
    /// one that it misses.
    pub(super) fn of_theme(
        rules: &RuleSet,
        most: usize,
        labelled: &[(&Puzzle, bool)],
    ) -> Vec<Self> {
        let example = |rule: &Rule, (is_positive, holds): (bool, bool)| {
            let alike = labelled.iter().filter(|(_, label)| *label == is_positive);
            alike.take(MAX_POSITIONS).find_map(|(puzzle, _)| {
                let position = puzzle.position.bare_copy();
                let solution = MoveSet::single(position.index_of(puzzle.solution)?);
                let moves = rule.moves_among(&position, solution);
                (moves.is_empty() != holds).then(|| Self {
                    is_positive: Some(is_positive),
                    ..Self::new(rule, &position, moves, puzzle.solution)
                })
            })
        };
        let kinds = [(true, true), (false, true), (true, false)];
        let playbook = rules.playbook().iter().take(most);
        playbook.flat_map(|rule| kinds.map(|kind| example(rule, kind))).flatten().collect()
    }
}
