//! Scoring a candidate with as few games as show that it is of no use.

use rand::Rng;

use super::SynthError;
use super::card::{Card, Cell, Fixture};
use super::court::Court;
use super::league::League;
use crate::microrts::arena::{ArenaError, Player};
use crate::microrts::script::{Action, Step, Units};
use crate::microrts::space::ScriptSpace;
use crate::search::{Candidate, Evaluation, Problem, Scored, Sketch, Space, Trial};
use crate::seed::{self, Random};
use crate::solver::Term;

/// After this many games that all end as the parent's did, the edit is taken to change nothing.
const SAME_GAMES: u64 = 4;
/// Two scripts are alike if this share of their games end in exactly the same way.
const ALIKE: f64 = 0.65;
/// What the linear model is told that an edit which changes nothing costs. Without it, harmless
/// edits would look better than any that risk something.
const NO_CHANGE_PENALTY: f64 = 0.15;
/// The most games of one Java fixture that a new candidate gets.
const JAVA_ROUNDS: u64 = 3;

/// The benefit of the doubt after half of the Java fixtures.
const JAVA_HOPE: f64 = 0.08;

/// The search problem while the league stays as it is.
pub struct Season<'a> {
    pub court: &'a Court<'a>,
    pub space: &'a ScriptSpace,
    pub league: &'a League,
    /// What a candidate without a parent is compared with.
    pub leader: Option<Card>,
}

impl Problem for Season<'_> {
    type Detail = Card;
    type Error = SynthError;

    fn space(&self) -> &Space {
        self.space.space()
    }

    fn highest_cost(&self) -> u64 {
        self.league.fixtures().len() as u64 + (JAVA_ROUNDS - 1) * self.league.java_fixtures()
    }

    fn blank(&self, random: &mut Random) -> Sketch {
        self.space.blank(random)
    }

    fn edit(&self, parent: &Scored<Card>, donor: &Scored<Card>, random: &mut Random) -> Sketch {
        // Not always, since a hard constraint may need an idle command.
        let drops_idle = random.random_bool(0.8);
        let is_dropped = |command: usize| drops_idle && !parent.detail.acted[command];
        self.space.edit((&parent.candidate, &donor.candidate), is_dropped, random)
    }

    /// A part that never acts is no mark of a different strategy, while each win against a Java bot
    /// is: it may be the start of beating them all.
    fn niche(&self, candidate: &Candidate, card: &Card) -> Vec<Term> {
        let active = self.space.retaining(&card.script, |command| card.acted[command]);
        let is_real = |mark: &Term| {
            match mark.name().parse::<Units>() {
            Ok(soldier) => active.commands().any(|command| {
                matches!(command.action, Action::Train { units, .. } if [soldier, Units::All].contains(&units))
            }),
            Err(_) => active.steps().any(|step| matches!(step, Step::If(branch) if branch.condition.per_unit)),
        }
        };
        let won =
            card.cells.iter().filter(|cell| cell.fixture.is_java && cell.record.win_rate() > 0.5);
        let won = won.map(|cell| {
            let Fixture { opponent, map, side, .. } = cell.fixture;
            Term::function("beats", &[opponent as i32, map as i32, side as i32].map(Term::number))
        });
        candidate.niche.iter().copied().filter(is_real).chain(won).collect()
    }

    fn are_alike(&self, first: &Card, second: &Card) -> bool {
        first.sameness(second) >= ALIKE
    }

    fn evaluate(&self, trial: &Trial<Card>) -> Result<Evaluation<Card>, SynthError> {
        let card = Card::new(self.space.script(trial.candidate), self.league);
        let player = Player::Script(card.script.clone());
        let pacer = trial.parent.map(|parent| &parent.detail).or(self.leader.as_ref());
        let mut race =
            Race { season: self, trial, player, card, pacer, gap: 0.0, compared: 0, games: 0 };
        let estimate = race.run()?;
        let score = estimate.unwrap_or_else(|| self.court.fitness(self.league, &race.card));
        let detail = estimate.is_none().then_some(race.card);
        Ok(Evaluation { score, detail, cost: race.games, rule_out: Vec::new() })
    }
}

struct Race<'a> {
    season: &'a Season<'a>,
    trial: &'a Trial<'a, Card>,
    player: Player,
    card: Card,
    /// The unplayed games are expected to go as this card's did, give or take the mean gap so far.
    pacer: Option<&'a Card>,
    /// The sum of the differences in signal from the pacer, and how many were summed.
    gap: f64,
    compared: usize,
    games: u64,
}

impl Race<'_> {
    /// Returns an estimate of the fitness if the race stopped early.
    fn run(&mut self) -> Result<Option<f64>, ArenaError> {
        let (native, java): (Vec<_>, Vec<_>) =
            self.order().into_iter().partition(|at| !self.card.cells[*at].fixture.is_java);
        let mut rest = native.as_slice();
        while !rest.is_empty() {
            // Later games go in growing groups, so that one long race does not leave cores idle.
            let group;
            (group, rest) = rest.split_at((self.games as usize / 3).clamp(1, rest.len()));
            self.play(group)?;
            if let Some(parent) = self
                .trial
                .parent
                .filter(|parent| self.changes_nothing(&parent.detail, rest.is_empty()))
            {
                return Ok(Some(parent.score - NO_CHANGE_PENALTY));
            }
            if self.is_hopeless() {
                return Ok(Some(self.expected(0.0)));
            }
        }
        if java.is_empty() {
            return Ok(None);
        }
        let Season { court, league, .. } = *self.season;
        if !self.has_earned_java() {
            return Ok(Some(self.expected(0.0)));
        }
        // From here on only the Java games say how the rest will go.
        (self.gap, self.compared) = (0.0, 0);
        let (first, second) = java.split_at(java.len() / 2);
        self.play(first)?;
        if self.pacer.is_some() && self.expected(JAVA_HOPE) < self.trial.bar {
            return Ok(Some(self.expected(0.0)));
        }
        self.play(second)?;
        for _ in 1..JAVA_ROUNDS {
            if court.is_java_scarce() || court.fitness(league, &self.card) < self.trial.bar {
                break;
            }
            self.play(&java)?;
        }
        Ok(None)
    }

    /// The fixtures at random, those that the pacer fails sooner.
    fn order(&self) -> Vec<usize> {
        let mut random = seed::stream(self.trial.seed, &[]);
        let mut draws: Vec<_> = (0..self.card.cells.len())
            .map(|index| {
                let failed = self.pacer.map_or(0.0, |pacer| 1.0 - pacer.cells[index].signal());
                (-random.random::<f64>().ln() / (0.5 + failed), index)
            })
            .collect();
        draws.sort_by(|a, b| a.0.total_cmp(&b.0));
        draws.into_iter().map(|(_, index)| index).collect()
    }

    fn play(&mut self, indices: &[usize]) -> Result<(), ArenaError> {
        self.season.court.play(self.season.league, &self.player, &mut self.card, indices)?;
        if let Some(pacer) = self.pacer {
            let gaps =
                indices.iter().map(|at| self.card.cells[*at].signal() - pacer.cells[*at].signal());
            self.gap += gaps.sum::<f64>();
            self.compared += indices.len();
        }
        self.games += indices.len() as u64;
        Ok(())
    }

    /// The fitness if the unplayed games go `hope` better than the played ones suggest.
    fn expected(&self, hope: f64) -> f64 {
        let lead = self.gap / (self.compared as f64 + 0.5) + hope;
        let cells = self.card.cells.iter().zip(self.season.league.fixtures()).enumerate();
        let signals = cells.map(|(index, (cell, (_, weight)))| match self.pacer {
            Some(pacer) if !cell.is_played() => {
                weight * ((pacer.cells[index].signal() + lead).clamp(0.0, 1.0) - cell.luck())
            }
            _ => weight * (cell.signal() - cell.luck()),
        });
        self.season.court.fitness_for(&self.card.script, signals.sum())
    }

    /// Whether the games so far went as the parent's, or mostly so and no better.
    fn changes_nothing(&self, parent: &Card, is_finished: bool) -> bool {
        let is_shorter = self.card.script.instructions() < parent.script.instructions();
        let sameness = self.card.sameness(parent);
        let has_played = |games| is_finished || self.games >= games;
        !is_shorter
            && ((has_played(SAME_GAMES) && sameness == 1.0)
                || (has_played(3 * SAME_GAMES) && sameness >= ALIKE && self.gap < 0.02))
    }

    fn is_hopeless(&self) -> bool {
        let hope = self.season.court.settings.tuning.patience / (self.games as f64).sqrt();
        self.pacer.is_some()
            && self.games < self.card.cells.len() as u64
            && self.expected(hope) < self.trial.bar
    }

    fn has_earned_java(&self) -> bool {
        let native =
            |card: &Card| card.mean(self.season.league, |fixture| !fixture.is_java, Cell::signal);
        let tuning = &self.season.court.settings.tuning;
        // Another mix of soldiers may suit the Java bots although the league dislikes it.
        let leaps = self.trial.parent.is_some_and(|parent| {
            let niche = self.season.niche(self.trial.candidate, &self.card);
            niche.iter().any(|mark| !parent.candidate.niche.contains(mark))
        });
        let slack = match (self.season.court.is_java_scarce(), leaps) {
            (true, _) => 0.0,
            (false, true) => tuning.search.leap,
            (false, false) => tuning.java_slack,
        };
        self.pacer.is_none_or(|pacer| native(&self.card) >= native(pacer) - slack)
    }
}
