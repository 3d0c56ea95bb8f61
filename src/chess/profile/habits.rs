//! The patterns that a player plays more or less often than their peers.

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::catalogue::{CATALOGUE, MAX_DETAIL, Pattern};
use super::difference::{Difference, usual_count};
use super::mistakes::Excess;
use super::norms::{Lean, Norms, Rate};
use super::subject::Usage;
use super::{Fault, Moment, Subject, words};

/// The chance that a player who is like their peers is told of any habit.
pub(super) const SIGNIFICANCE: f64 = 0.05;
/// Its shares for the patterns of each detail. The many narrow ones then take little from the broad.
const SHARES: [f64; MAX_DETAIL + 1] = [0.5, 0.3, 0.2];
/// The standard deviation of the prior on a log odds ratio, which is centred on the peers.
const PRIOR_SPREAD: f64 = 0.5;
/// With many games any difference passes the test, but one below this odds ratio is not worth telling.
const LEAST_ODDS_RATIO: f64 = 1.2;
const MAX_HABITS: usize = 8;
const BOARDS: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Habit {
    pub name: String,
    /// As Prolog.
    pub rule: String,
    pub english: String,
    /// Of such a move, against the peers in the same positions; shrunk towards 1.
    pub odds_ratio: f64,
    /// How often it was played where there was a choice, and how often the peers would have.
    pub played: usize,
    pub expected: f64,
    /// The share of the moves in its setting that fit it, for the player and for the peers.
    #[serde(default)]
    pub shares: Option<[f32; 2]>,
    /// Corrected for the number of rules tried.
    pub p_value: f64,
    /// Pawns a game beyond the peers: in such moves, or for a rare one in missing them.
    pub extra_cost: Option<f64>,
    pub boards: Vec<Moment>,
}

/// The weight on `pattern` under which `subject` would lean as far as `peers`.
fn log_odds_ratio(subject: &Subject, pattern: &Pattern, peers: Lean) -> f64 {
    let (mut low, mut high) = (-5.0, 5.0);
    while high - low > 0.002 {
        let middle = (low + high) / 2.0;
        match subject.usage(pattern, middle).lean {
            Some(lean) if lean.rate.0 > peers.rate.0 => low = middle,
            _ => high = middle,
        }
    }
    (low + high) / 2.0
}

/// A pattern that can be tested, before any habit is allowed for.
struct Trial {
    pattern: &'static Pattern,
    usage: Usage,
    usual: Lean,
    by_lean: Difference,
    shares: Option<[Rate; 2]>,
    /// Only where the lean points the same way by more than chance: else it is not the player's doing.
    by_share: Option<Difference>,
}

impl Trial {
    fn new(subject: &Subject, peers: &Norms, pattern: &'static Pattern) -> Option<Self> {
        let norm = peers.of(&pattern.name);
        let (usual, usage) = (norm.lean?, subject.usage(pattern, 0.0));
        let by_lean = Difference::of_leans(&usage, usual)?;
        let shares = subject.share(pattern).zip(norm.share).map(<[_; 2]>::from);
        let by_share = shares.and_then(|shares| Difference::of_shares(&usage, usual, shares));
        let agrees =
            |it: &Difference| by_lean.p_value <= SIGNIFICANCE && it.value * by_lean.value > 0.0;
        Some(Self { pattern, usage, usual, by_lean, shares, by_share: by_share.filter(agrees) })
    }
}

/// The habits that pass a test, the clearest first, and the number of patterns tried. Each is
/// tested with those before it allowed for, so that one trait is not told in several forms. A share
/// cannot allow for anything, so only the first habit may rest on one.
pub(super) fn find(subject: &mut Subject, peers: &Norms, others: &str) -> (Vec<Habit>, usize) {
    let mut open: Vec<_> =
        CATALOGUE.patterns.par_iter().filter_map(|it| Trial::new(subject, peers, it)).collect();
    let (tried, mut habits) = (open.len(), Vec::new());
    let alike = open.iter().counts_by(|it| it.pattern.detail);
    // Each pattern has two tests.
    let correction =
        |pattern: &Pattern| 2.0 * alike[&pattern.detail] as f64 / SHARES[pattern.detail];
    let passes =
        |pattern: &Pattern, it: &Difference| it.p_value * correction(pattern) <= SIGNIFICANCE;
    open.retain(|it| it.by_share.iter().chain([&it.by_lean]).any(|test| passes(it.pattern, test)));
    while habits.len() < MAX_HABITS {
        let retest = |(at, trial): (usize, &Trial)| {
            let now = Difference::of_leans(&subject.usage(trial.pattern, 0.0), trial.usual)?;
            let tests = trial.by_share.filter(|_| habits.is_empty()).into_iter().chain([now]);
            let passed = tests
                .filter(|it| passes(trial.pattern, it) && it.value * trial.by_lean.value > 0.0);
            let test = passed.max_by(|a, b| a.deviance.total_cmp(&b.deviance))?;
            Some((test.deviance - 2.0 * correction(trial.pattern).ln(), at, now, test))
        };
        let retested: Vec<_> = open.par_iter().enumerate().filter_map(retest).collect();
        let Some((_, at, now, test)) = retested.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            break;
        };
        let Trial { pattern, usage, usual, by_lean, shares, by_share } = open.remove(at);
        let weight = log_odds_ratio(subject, pattern, usual);
        let error_ratio = now.variance * (weight / now.value).powi(2) / PRIOR_SPREAD.powi(2);
        let shrinkage = 1.0 / (1.0 + error_ratio);
        // "More often" is taken to mean a larger share, so that is told where it is clear.
        let ratio =
            by_share.filter(|it| passes(pattern, it)).unwrap_or(by_lean).ratio.powf(shrinkage);
        if (weight * shrinkage).abs().max(ratio.ln().abs()) < LEAST_ODDS_RATIO.ln() {
            continue;
        }
        subject.choices.iter_mut().flatten().for_each(|choice| choice.raise(pattern, weight));
        let fault = if weight > 0.0 { Fault::Costly } else { Fault::Missed };
        let excess = Excess::new(subject, peers, pattern, fault);
        habits.push(Habit {
            name: pattern.name.clone(),
            rule: pattern.rule().predicate().to_string(),
            english: format!(
                "You {} {} {others}{}.",
                pattern.words,
                words::as_often_as(ratio),
                excess.map_or(String::new(), |it| it.verdict())
            ),
            odds_ratio: (weight * shrinkage).exp(),
            played: usage.played,
            expected: usual_count(&usage, usual),
            shares: shares.map(|rates| rates.map(|rate| rate.0)),
            p_value: test.p_value * correction(pattern),
            extra_cost: excess.map(|it| it.own - it.peers),
            boards: boards(subject, pattern, fault),
        });
    }
    (habits, tried)
}

/// From different games: the dearest cases, and else those where the choice was most surprising.
fn boards(subject: &Subject, pattern: &Pattern, fault: Fault) -> Vec<Moment> {
    let clearest = |(game, choices): (usize, &Vec<super::subject::Choice>)| {
        let cases = choices.iter().enumerate().filter(|(_, it)| {
            it.is_open(pattern) && it.moves(pattern).contains(it.played) == (fault == Fault::Costly)
        });
        let ranked = cases.map(|(at, it)| {
            let chance: f64 = it.moves(pattern).iter().map(|index| it.chances[index]).sum();
            let surprise = if fault == Fault::Costly { 1.0 - chance } else { chance };
            (f64::from(it.cost(pattern, fault).unwrap_or(0)) + surprise, game, at)
        });
        ranked.max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut cases: Vec<_> = subject.choices.iter().enumerate().filter_map(clearest).collect();
    cases.sort_by(|a, b| b.0.total_cmp(&a.0));
    cases.into_iter().take(BOARDS).map(|(_, game, at)| Moment::new(subject, (game, at))).collect()
}
