//! Scoring a candidate with as few games as show that it is of no use.

use super::card::Card;
use super::league::Weighted;
use super::season::Season;
use crate::microrts::arena::{ArenaError, Player};
use crate::search::{Evaluation, Problem, Trial};
use crate::seed;

/// After this many games that all end as the parent's did, the edit is taken to change nothing.
const SAME_GAMES: u64 = 4;
/// Two scripts are alike if this share of their games end in exactly the same way.
pub const ALIKE: f64 = 0.65;
/// What the linear model is told that an edit which changes nothing costs. Without it, harmless
/// edits would look better than any that risk something.
const NO_CHANGE_PENALTY: f64 = 0.15;
/// The native games that come before the first Java one, which costs as much as a hundred.
const QUALIFYING_GAMES: usize = 24;
const WILD_CARD_ONE_IN: u64 = 5;
/// The most games of one Java fixture that a new candidate gets.
pub const JAVA_ROUNDS: u64 = 3;

pub fn run(season: &Season, trial: &Trial<Card>) -> Result<Evaluation<Card>, ArenaError> {
    let card = Card::new(season.space.script(trial.candidate), season.league);
    let player = Player::Script(card.script.clone());
    let pacer = trial.parent.map(|parent| &parent.detail).or(season.leader.as_ref());
    let mut race = Race { season, trial, player, card, pacer, gaps: Default::default(), games: 0 };
    let estimate = race.run()?;
    let score = estimate.unwrap_or_else(|| season.court.fitness(season.league, &race.card));
    let detail = estimate.is_none().then_some(race.card);
    Ok(Evaluation { score, detail, cost: race.games, rule_out: Vec::new() })
}

struct Race<'a> {
    season: &'a Season<'a>,
    trial: &'a Trial<'a, Card>,
    player: Player,
    card: Card,
    /// The unplayed games are expected to go as this card's did, give or take the mean gap so far.
    pacer: Option<&'a Card>,
    /// In the native games, and in the Java ones.
    gaps: [Gap; 2],
    games: u64,
}

/// The sum of the differences in signal from the pacer, and how many were summed.
#[derive(Clone, Copy, Default)]
struct Gap {
    sum: f64,
    games: u32,
}

impl Gap {
    fn lead(self) -> f64 {
        self.sum / (f64::from(self.games) + 0.5)
    }
}

/// An estimate of the fitness, if the race stops early.
type Stop = Result<Option<f64>, ArenaError>;

impl Race<'_> {
    fn run(&mut self) -> Stop {
        let (native, java): (Vec<_>, Vec<_>) =
            self.order().into_iter().partition(|at| !self.card.cells[*at].fixture.is_java);
        let Some((probe, java_rest)) = java.split_first() else {
            return self.play_native(&native, 0.0);
        };
        let court = self.season.court;
        // A win against a Java bot may make up for a little less against the others.
        let slack = if court.is_java_scarce() { 0.0 } else { court.settings.tuning.java_slack };
        let (mut qualifying, mut native_rest) = (Vec::new(), Vec::new());
        for (place, at) in native.into_iter().enumerate() {
            let qualifies = place < QUALIFYING_GAMES || self.card.cells[at].fixture.is_target;
            if qualifies { &mut qualifying } else { &mut native_rest }.push(at);
        }
        let stages: [&dyn Fn(&mut Self) -> Stop; 5] = [
            &|race| race.play_native(&qualifying, slack),
            &|race| Ok(race.shortfall(0.0, slack).or_else(|| race.if_unqualified())),
            &|race| race.play_java(&[*probe]),
            &|race| race.play_native(&native_rest, 0.0),
            &|race| race.play_java(java_rest),
        ];
        for stage in stages {
            if let Some(estimate) = stage(self)? {
                return Ok(Some(estimate));
            }
        }
        self.confirm_new_wins(&java).map(|()| None)
    }

    /// The fixtures at random, sooner those that weigh more and those that the pacer fails.
    fn order(&self) -> Vec<usize> {
        let fixtures = self.season.league.fixtures().iter().enumerate();
        let urgencies = fixtures.map(|(index, Weighted { fixture, focus, .. })| {
            let failed = self.pacer.map_or(0.0, |pacer| 1.0 - pacer.cells[index].signal());
            (focus.sqrt() * (failed + if fixture.is_java { 0.05 } else { 0.5 }), index)
        });
        seed::weighted_order(urgencies, &mut seed::stream(self.trial.seed, &[]))
    }

    fn play_native(&mut self, mut rest: &[usize], slack: f64) -> Stop {
        while !rest.is_empty() {
            // Later games go in growing groups, so that one long race does not leave cores idle.
            let group;
            (group, rest) = rest.split_at((self.games as usize / 3).clamp(1, rest.len()));
            self.play(group)?;
            let hope = self.season.court.settings.tuning.patience / (self.games as f64).sqrt();
            if let Some(estimate) = self.if_unchanged().or_else(|| self.shortfall(hope, slack)) {
                return Ok(Some(estimate));
            }
        }
        Ok(None)
    }

    fn play_java(&mut self, indices: &[usize]) -> Stop {
        for index in indices {
            self.play(&[*index])?;
            if let Some(estimate) = self.shortfall(0.0, 0.0) {
                return Ok(Some(estimate));
            }
        }
        Ok(None)
    }

    /// Java bots are random, so a win that the pacer lacks is played again while it holds.
    fn confirm_new_wins(&mut self, java: &[usize]) -> Result<(), ArenaError> {
        for _ in (1..JAVA_ROUNDS).filter(|_| !self.season.court.is_java_scarce()) {
            let wins = |card: &Card, at: usize| card.cells[at].record.win_rate() > 0.5;
            let is_new = |at: &usize| {
                wins(&self.card, *at) && self.pacer.is_none_or(|pacer| !wins(pacer, *at))
            };
            let new: Vec<_> = java.iter().copied().filter(is_new).collect();
            self.play(&new)?;
        }
        Ok(())
    }

    fn play(&mut self, indices: &[usize]) -> Result<(), ArenaError> {
        self.season.court.play(self.season.league, &self.player, &mut self.card, indices)?;
        self.games += indices.len() as u64;
        let Some(pacer) = self.pacer else { return Ok(()) };
        for (own, paced) in indices.iter().map(|at| (self.card.cells[*at], pacer.cells[*at])) {
            let gap = &mut self.gaps[usize::from(own.fixture.is_java)];
            *gap = Gap { sum: gap.sum + own.signal() - paced.signal(), games: gap.games + 1 };
        }
        Ok(())
    }

    /// The fitness if the unplayed games go `hope` better than the played ones suggest.
    fn expected(&self, pacer: &Card, hope: f64) -> f64 {
        let [native, java] = self.gaps;
        // Until a Java game is played, the native ones are all there is to go by.
        let leads = [native.lead(), if java.games == 0 { native.lead() } else { java.lead() }];
        let cells = self.card.cells.iter().zip(&pacer.cells).zip(self.season.league.fixtures());
        let signals = cells.map(|((own, paced), Weighted { fixture, focus, .. })| {
            let guess = paced.signal() + leads[usize::from(fixture.is_java)] + hope;
            let signal = if own.is_played() { own.signal() } else { guess.clamp(0.0, 1.0) };
            focus * (signal - paced.luck())
        });
        self.season.court.fitness_for(&self.card.script, signals.sum())
    }

    /// The expected fitness, if even with `hope` it is more than `slack` below what is needed.
    fn shortfall(&self, hope: f64, slack: f64) -> Option<f64> {
        let pacer = self.pacer.filter(|_| !self.is_finished())?;
        let Trial { bar, leap_bar, .. } = *self.trial;
        let hoped = self.expected(pacer, hope) + slack;
        let suffices = hoped >= bar || (hoped >= leap_bar && self.leaps());
        (!suffices).then(|| self.expected(pacer, 0.0))
    }

    /// An estimate, if the candidate misses native targets and comes no nearer to them than its
    /// pacer. A few such go on, since a new way to beat the Java bots may start among them.
    fn if_unqualified(&self) -> Option<f64> {
        let pacer = self.pacer?;
        let (missed, before) = (self.card.missed_targets(), pacer.missed_targets());
        let is_lucky = missed == before && self.trial.seed.is_multiple_of(WILD_CARD_ONE_IN);
        let qualifies = missed == 0.0 || missed < before || is_lucky || self.leaps();
        (!qualifies).then(|| self.expected(pacer, 0.0))
    }

    fn is_finished(&self) -> bool {
        self.games >= self.card.cells.len() as u64
    }

    /// Whether the games so far show a niche that the parent does not have.
    fn leaps(&self) -> bool {
        let Some(parent) = self.trial.parent else { return false };
        let is_new = |mark| !parent.candidate.niche.contains(mark);
        let may_leap = self.gaps[1].sum > 0.0 || self.trial.candidate.niche.iter().any(is_new);
        may_leap
            && (self.season.niche(self.trial.candidate, &self.card).iter())
                .any(|mark| !parent.candidate.niche.contains(mark))
    }

    /// An estimate, if the games so far went as the parent's, or mostly so and no better.
    fn if_unchanged(&self) -> Option<f64> {
        let parent = self.trial.parent.filter(|_| self.gaps[1].sum <= 0.0)?;
        let is_shorter = self.card.script.instructions() < parent.detail.script.instructions();
        let sameness = self.card.sameness(&parent.detail, false);
        let has_played = |games| self.is_finished() || self.games >= games;
        let is_same = (has_played(SAME_GAMES) && sameness == 1.0)
            || (has_played(3 * SAME_GAMES) && sameness >= ALIKE && self.gaps[0].sum < 0.02);
        (is_same && !is_shorter).then_some(parent.score - NO_CHANGE_PENALTY)
    }
}
