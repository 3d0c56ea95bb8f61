use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use stratagem::budget::{Budget, StopReason};
use stratagem::search::psro::{
    self, Game, MetaStrategy, Opponent, Oracle, Parts, Payoff, Referee, Response, Solvers, Training,
};
use stratagem::search::{Candidate, LinearModel, SearchError, Settings, Sketch, Space};
use stratagem::seed::Random;
use stratagem::solver::Program;

/// Each player shows four digits. A start picks one place, where the higher digit wins.
struct HighCard {
    space: Space,
    costly_games: AtomicU64,
}

type Digits = [i32; 4];

const COSTLY: Digits = [7; 4];
/// Plays as eights, but only in variation 3, and as ones otherwise.
const FICKLE: Digits = [0; 4];

impl HighCard {
    fn new() -> Self {
        let text = "1 { choice(at(P,1..9)) } 1 :- P = 0..3. feature(F) :- choice(F).";
        let space = Space::new(Program::default().with("digits.lp", text), &[]).unwrap();
        Self { space, costly_games: 0.into() }
    }

    /// Trains until nothing is left to gain, and returns the best strategy, whether it is perfect,
    /// and the games played.
    fn train(
        &self,
        founders: &[Digits],
        opponents: &[Opponent<Digits>],
        games: u64,
    ) -> (Digits, bool, u64) {
        let settings = psro::Settings::default();
        let referee = Referee::new(self, &settings, Budget::new(None, Some(games)), 0);
        let mut training =
            Training::new(&Settings::default(), vec![LinearModel::default()], founders.to_vec());
        opponents.iter().for_each(|opponent| training.fix(&referee, opponent));
        let mut solvers = [Solvers::new(self)];
        let stopped = loop {
            match training.iterate(&referee, &mut solvers, |_, _, _| Ok(())).unwrap() {
                None if training.perfect(&referee).is_none() => {}
                stopped => break stopped,
            }
        };
        assert!(matches!(stopped, None | Some(StopReason::CountLimit)) && referee.games() <= games);
        (*training.responses(&referee)[0].0, stopped.is_none(), referee.games())
    }
}

impl Game for HighCard {
    type Player = Digits;
    type Error = SearchError;

    fn starts(&self) -> usize {
        4
    }

    fn variations(&self, [_, other]: [&Digits; 2]) -> u32 {
        if *other == FICKLE { 4 } else { 1 }
    }

    fn play(
        &self,
        [own, other]: [&Digits; 2],
        place: usize,
        variation: u32,
        _: &Budget,
    ) -> Result<Option<Payoff>, SearchError> {
        self.costly_games.fetch_add((*other == COSTLY).into(), Ordering::Relaxed);
        let theirs = match *other {
            FICKLE => {
                if variation == 3 {
                    8
                } else {
                    1
                }
            }
            digits => digits[place],
        };
        let points = (1 + (own[place] - theirs).signum()) as f32 / 2.0;
        // Low digits are worth a little, so that nothing but an opponent raises them.
        let reward = 0.9 * points + (9 - own[place]) as f32 / 100.0;
        Ok(Some(Payoff { points, reward, ending: own[place] as u32, used: 1 }))
    }

    fn niche(&self, digits: &Digits) -> Result<u32, SearchError> {
        Ok(digits[0].cast_unsigned())
    }

    fn size(&self, digits: &Digits) -> usize {
        digits.iter().sum::<i32>() as usize
    }
}

impl Oracle<Digits> for HighCard {
    fn space(&self) -> &Space {
        &self.space
    }

    fn player(&self, candidate: &Candidate) -> Digits {
        std::array::from_fn(|place| candidate.choices[place].arguments()[1].as_number().unwrap())
    }

    fn blank(&self, _: &mut Random) -> Sketch {
        Sketch::default()
    }

    fn edit(
        &self,
        (parent, _): (&Candidate, Parts),
        _: &Candidate,
        _: usize,
        random: &mut Random,
    ) -> Sketch {
        let kept = rand::seq::IndexedRandom::sample(&parent.choices[..], random, 2);
        Sketch { require: kept.copied().collect(), ..Sketch::default() }
    }
}

#[test]
fn self_play_climbs_past_its_founder() {
    assert_eq!(HighCard::new().train(&[[1; 4]], &[], 30_000).0, [9; 4]);
}

#[test]
fn the_final_response_keeps_each_niche_and_meets_several_populations() {
    let (game, search, model) = (HighCard::new(), Settings::default(), LinearModel::default());
    let settings = psro::Settings { response_share: 0.1, parsimony: 0.0, ..Default::default() };
    let referee = Referee::new(&game, &settings, Budget::new(None, Some(60_000)), 0);
    let mut training = Training::new(&search, vec![model.clone()], vec![[1; 4]]);
    let (mut response, mut solvers) =
        (Response::new(&search, &settings, model), [Solvers::new(&game)]);
    let mut stopped = None;
    while stopped.is_none() {
        response.renew(&referee, &mut training);
        stopped = match response.is_due(&referee, &training) {
            true => response.iterate(&referee, (&training, &mut solvers[0]), |_, _| Ok(())),
            false => training.iterate(&referee, &mut solvers, |_, _, _| Ok(())),
        }
        .unwrap();
    }
    let kept = response.responses().into_iter().map(|(digits, _)| *digits).collect_vec();
    assert_eq!(kept[0], [9; 4]);
    assert_eq!(kept.iter().map(|it| it[0]).sorted().collect_vec(), (1..=9).collect_vec());
    assert!(response.all_games() > response.games(), "no population has ended");
    assert_eq!(response.all_games() + training.games(), referee.games());
    assert!(referee.games() <= 60_000);
}

#[test]
fn a_perfect_strategy_wins_every_variation() {
    let (best, is_perfect, _) = HighCard::new().train(&[], &[Opponent::plain(FICKLE)], 50_000);
    assert_eq!((best, is_perfect), ([9; 4], true));
}

#[test]
fn a_costly_opponent_is_beaten_in_few_games() {
    let costly_share = |cost| {
        let game = HighCard::new();
        let opponent = Opponent { player: COSTLY, cost, is_random: false };
        let (best, _, games) = game.train(&[[1; 4]], &[opponent], 20_000);
        assert!(best.iter().all(|digit| *digit > 7), "{best:?}");
        game.costly_games.into_inner() as f64 / games as f64
    };
    let (costly, cheap) = (costly_share(40), costly_share(1));
    assert!(costly < cheap / 2.0, "{costly} {cheap}");
}

#[test]
fn meta_strategies_give_their_mixtures() {
    // Rock, paper, a player that loses to all, and scissors.
    let table =
        [[0.5, 0.0, 1.0, 1.0], [1.0, 0.5, 1.0, 0.0], [0.0, 0.0, 0.5, 0.0], [0.0, 1.0, 1.0, 0.5]];
    let percents = |meta: MetaStrategy| {
        let mixture = meta.mixture(&table.map(Vec::from), &[0, 1, 2, 3]);
        let total: f64 = mixture.iter().sum();
        mixture.iter().map(|weight| (100.0 * weight / total).round() as u32).collect::<Vec<_>>()
    };
    assert_eq!(percents(MetaStrategy::IteratedBestResponse), [0, 0, 0, 100]);
    assert_eq!(percents(MetaStrategy::FictitiousPlay), [25; 4]);
    assert_eq!(percents(MetaStrategy::DoubleOracle), [33, 33, 0, 33]);
    assert_eq!(percents(MetaStrategy::LocalLearner), [33, 33, 0, 33]);
    assert_eq!(percents(MetaStrategy::StrengthWeighted), [33, 33, 0, 33]);
}

#[test]
fn a_lineage_gains_little_weight_by_its_numbers() {
    let equals = vec![vec![0.5; 9]; 9];
    let mixture = MetaStrategy::StrengthWeighted.mixture(&equals, &[0, 1, 1, 1, 1, 1, 1, 1, 1]);
    assert!((1.0..2.0).contains(&(mixture[1..].iter().sum::<f64>() / mixture[0])), "{mixture:?}");
}
