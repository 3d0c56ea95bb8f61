//! The patterns in which a player loses more than their peers.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

use super::catalogue::{CATALOGUE, Pattern};
use super::habits::SIGNIFICANCE;
use super::{Fault, Moment, Norms, Subject, words};

const MAX_MISTAKES: usize = 5;
/// With five mistakes, these fit the 64 chapters of a Lichess study.
const MAX_EXERCISES: usize = 8;
/// A pattern needs mistakes that no earlier one explains, in this many games.
const LEAST_GAMES: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mistake {
    pub name: String,
    /// As Prolog.
    pub rule: String,
    pub fault: Fault,
    /// Such as "You miss chances to fork two pieces".
    pub title: String,
    pub english: String,
    pub moves: usize,
    /// In pawns a game, for the player and for their peers.
    pub cost: f64,
    pub peer_cost: f64,
    /// The standard error of the difference.
    pub cost_error: f64,
    /// Whether the difference passes a test that is corrected for the number of rules tried.
    pub is_clear: bool,
    /// The dearest cases.
    pub exercises: Vec<Moment>,
}

/// What one fault loses, in pawns over a game as long as the player's.
#[derive(Clone, Copy)]
pub(super) struct Excess {
    pub own: f64,
    pub peers: f64,
    error: f64,
}

impl Excess {
    pub fn new(subject: &Subject, peers: &Norms, pattern: &Pattern, fault: Fault) -> Option<Self> {
        // Without the better move far more mistakes count as costly, so both sides must be alike.
        if subject.engine.is_some() != peers.engine.is_some() {
            return None;
        }
        let (own, usual) = (subject.loss(pattern, fault)?, peers.of(&pattern.name).loss(fault)?);
        let scale = subject.moves() as f64 / subject.games.len() as f64 / 100.0;
        let [own, peers, error] =
            [own.0, usual.0, own.1.hypot(usual.1)].map(|it| scale * f64::from(it));
        Some(Self { own, peers, error })
    }

    /// The excess less one standard error.
    fn cautious(self) -> f64 {
        self.own - self.peers - self.error
    }

    /// Whether it is more than a standard error, and rounds to a tenth of a pawn.
    fn is_worth_telling(self) -> bool {
        self.cautious() > 0.0 && self.own - self.peers >= 0.05
    }

    /// To end the sentence about a habit.
    pub fn verdict(self) -> String {
        match self.is_worth_telling() && self.cautious() > self.error {
            true => format!(
                "; it costs you {} a game more than it costs them",
                words::pawns(self.own - self.peers)
            ),
            false => "; it does no clear harm".to_owned(),
        }
    }
}

/// Those that lose most beyond the peers come first. Each is mostly about other moves than those before.
pub(super) fn find(subject: &Subject, peers: &Norms, others: &str) -> Vec<Mistake> {
    let tried = (CATALOGUE.patterns.iter())
        .flat_map(|pattern| pattern.faults.iter().map(move |fault| (pattern, *fault)))
        .filter_map(|(it, fault)| Some((it, fault, Excess::new(subject, peers, it, fault)?)))
        .sorted_by(|a, b| b.2.cautious().total_cmp(&a.2.cautious()))
        .collect_vec();
    let threshold = Normal::standard().inverse_cdf(1.0 - SIGNIFICANCE / tried.len().max(1) as f64);
    let (mut mistakes, mut explained) = (Vec::new(), FxHashSet::default());
    for (pattern, fault, excess) in tried.into_iter().filter(|it| it.2.is_worth_telling()) {
        let cases = subject.choices.iter().enumerate().flat_map(|(game, choices)| {
            let costs = choices.iter().enumerate();
            costs.filter_map(move |(at, it)| Some((Reverse(it.cost(pattern, fault)?), (game, at))))
        });
        let cases = cases.sorted().map(|(_, place)| place).collect_vec();
        let new = cases.iter().copied().filter(|it| !explained.contains(it)).collect_vec();
        let games = new.iter().unique_by(|(game, _)| *game);
        if 2 * new.len() <= cases.len() || games.clone().count() < LEAST_GAMES {
            continue;
        }
        let title = match fault {
            Fault::Costly => format!("You go wrong when you {}", pattern.words),
            Fault::Missed => format!("You miss chances to {}", pattern.words),
        };
        let is_clear = excess.own - excess.peers > threshold * excess.error;
        mistakes.push(Mistake {
            name: pattern.name.clone(),
            rule: pattern.rule().predicate().to_string(),
            fault,
            english: format!(
                "{title}. That costs you {} a game, which is {} more than it costs {others}.{}",
                words::pawns(excess.own),
                words::pawns(excess.own - excess.peers),
                if is_clear { "" } else { " The difference may be chance." }
            ),
            title,
            moves: cases.len(),
            cost: excess.own,
            peer_cost: excess.peers,
            cost_error: excess.error,
            is_clear,
            exercises: games.take(MAX_EXERCISES).map(|it| Moment::new(subject, *it)).collect(),
        });
        explained.extend(new);
        if mistakes.len() == MAX_MISTAKES {
            break;
        }
    }
    mistakes
}
