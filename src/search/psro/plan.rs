//! What an iteration's turns start from, whom they play, and how long they are.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::population::{GAMES_PER_ENTRY, Member, Rated};
use super::turn::Start;
use super::{Game, Group, MAIN, Panel, Referee, Training};
use crate::budget::Budget;
use crate::search::{Candidate, Method};
use crate::seed::{self, Random};

/// An oracle starts lineages from nothing until it has this many.
const FIRST_LINEAGES: usize = 4;
/// About one game in this many is spent on the leading lineage.
const LEADER_ONE_IN: u64 = 8;
/// Two more lanes are opened each time that the games pass this many times a square number. Early
/// turns gain more by following each other than by running side by side.
const GAMES_PER_LANES: u64 = 3_000;
/// A turn against costly opponents may play their games about this many times.
const COSTLY_ROUNDS: u64 = 3;

/// The size of an iteration.
pub(super) struct Schedule {
    lanes: usize,
    /// The games of the leading lineage's panel.
    pub panel: usize,
    /// What a turn's cheap games may cost.
    pub allowance: u64,
    /// Each turn's part of what is left.
    pub budget: Budget,
    pub is_cramped: bool,
}

pub(super) struct Plan<'a, P> {
    pub oracle: usize,
    pub start: Start<'a, P>,
    pub lineage: u64,
    pub spent: u64,
    pub panel: Panel<P>,
    pub donors: Vec<&'a Candidate>,
    pub allowance: u64,
    pub seed: u64,
}

impl Schedule {
    fn panel_games<G: Game>(
        training: &Training<G::Player>,
        referee: &Referee<G>,
        spent: u64,
    ) -> usize {
        match training.population.is_self_play() {
            true => referee.settings.panel_games(spent).max(referee.game.starts()),
            false => training.fixed.fixtures().len(),
        }
    }

    /// The most members. It grows with the panels, so that the table takes a steady part of the games.
    pub fn population<G: Game>(training: &Training<G::Player>, referee: &Referee<G>) -> usize {
        let panel = referee.settings.panel_games(training.games / LEADER_ONE_IN);
        (2 * panel).clamp(40, 200)
            + training.population.members.iter().filter(|it| it.oracle.is_none()).count()
    }

    /// `None` if the count budget leaves no room for a turn.
    pub fn of<G: Game>(training: &Training<G::Player>, referee: &Referee<G>) -> Option<Self> {
        let (settings, is_self_play) = (referee.settings, training.population.is_self_play());
        let panel = Self::panel_games(training, referee, training.games / LEADER_ONE_IN);
        // With no table to extend, short turns cost nothing more, and pass on a gain sooner.
        let early = if is_self_play { u64::MAX } else { 6 + training.iterations };
        let allowance = settings.turn_panels.min(early) * panel.max(8) as u64;
        let wanted =
            settings.lanes.min(2 + 2 * (training.games / GAMES_PER_LANES).isqrt() as usize);
        let Some(count) = referee.budget.count() else {
            let budget = referee.budget.clone();
            return Some(Self { lanes: wanted, panel, allowance, budget, is_cramped: false });
        };
        let fixed = training.fixed.fixtures().len() as u64;
        let to_join = match is_self_play && training.iterations > 0 {
            true => (GAMES_PER_ENTRY * (training.population.members.len() + wanted)) as u64 + fixed,
            false => 0,
        };
        let left = count.saturating_sub(referee.games());
        let lanes = wanted.min((left / (allowance + to_join)).max(1) as usize);
        let most = (left / lanes as u64).saturating_sub(to_join);
        let largest = Self::panel_games(training, referee, training.games + allowance) as u64;
        let least = largest + if is_self_play { fixed } else { 0 };
        let budget = referee.budget.counting_to(most);
        (most >= least).then_some(Self {
            lanes,
            panel,
            allowance,
            budget,
            is_cramped: lanes < wanted,
        })
    }

    /// The turns of the next iteration, for so many `oracles`.
    pub fn plan<'a, G: Game>(
        &self,
        training: &'a Training<G::Player>,
        referee: &Referee<G>,
        oracles: usize,
    ) -> Vec<Plan<'a, G::Player>> {
        let (settings, population) = (referee.settings, &training.population);
        let mixture = population.opponents(settings);
        let rated = population.rated(referee, &training.fixed, |_| true);
        let turns = (training.turns..).take(self.lanes).map(|turn| {
            let random = &mut seed::stream(training.search.seed, &[turn]);
            let sparred = |turns: u64| (turns as f64 * settings.sparring_share).floor();
            let spars = oracles > 1 && training.iterations > 0 && sparred(turn + 1) > sparred(turn);
            let oracle = usize::from(spars);
            let own = rated.iter().filter(|it| it.member.oracle == Some(oracle));
            let own = own.filter_map(|it| Some((it, it.member.candidate.as_ref()?))).collect_vec();
            let (start, parent) = choose_start(training, referee, &own, random);
            let (lineage, spent) = parent.map_or((turn, 0), |it| (it.lineage, it.spent));
            // The other turns go on with self-play at full speed.
            let is_costly = oracle == MAIN
                && parent.is_some()
                && random.random()
                && referee.game.affords_costly_games();
            let games = Self::panel_games(training, referee, spent + self.allowance / 2);
            let card = parent.map(|member| &member.card);
            let panel = training.panel(referee, (&mixture, games), (card, is_costly), random);
            let costly: u64 = panel.of(Group::Costly).map(|(_, it)| it.opponent.cost).sum();
            let start = match start {
                Start::Member(it, card) => Start::Member(it, card.carried(&training.fixed, &panel)),
                other => other,
            };
            Plan {
                oracle,
                start,
                lineage,
                spent,
                panel,
                donors: own.iter().take(own.len().div_ceil(2)).map(|(_, it)| *it).collect(),
                allowance: self.allowance + COSTLY_ROUNDS * costly,
                seed: random.random(),
            }
        });
        turns.collect()
    }
}

/// A start among an oracle's members, which come fittest first, and the member whose lineage goes on.
fn choose_start<'a, G: Game>(
    training: &Training<G::Player>,
    referee: &Referee<G>,
    members: &[(&Rated<'a, G::Player>, &'a Candidate)],
    random: &mut Random,
) -> (Start<'a, G::Player>, Option<&'a Member<G::Player>>) {
    let settings = referee.settings;
    let heads = members.iter().unique_by(|(it, _)| it.member.lineage).enumerate().collect_vec();
    let odds = |(rank, _): &(usize, _)| (*rank as f64 + 1.0).powf(-settings.selection);
    let is_early = heads.len() < FIRST_LINEAGES.min(2 * training.iterations as usize + 1)
        && training.iterations < FIRST_LINEAGES as u64;
    let chosen = heads.choose_weighted(random, odds).ok();
    match chosen.filter(|_| !is_early && training.search.method != Method::Random) {
        Some((_, (rated, candidate))) if !random.random_bool(settings.new_share) => {
            (Start::Member(candidate, rated.member.card.clone()), Some(rated.member))
        }
        Some(_) if random.random_bool(settings.fork_share) => {
            let fitter_half = &members[..members.len().div_ceil(2)];
            (Start::Fork(fitter_half.choose(random).expect("one was chosen").1), None)
        }
        _ => (Start::Blank, None),
    }
}
