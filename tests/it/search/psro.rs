use std::sync::atomic::{AtomicU64, Ordering};

use stratagem::budget::{Budget, StopReason};
use stratagem::search::psro::{
    self, Game, MetaStrategy, Opponent, Oracle, Parts, Payoff, Referee, Training,
};
use stratagem::search::{Candidate, Lanes, SearchError, Settings, Sketch, Space};
use stratagem::seed::Random;
use stratagem::solver::{Program, Term};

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

    fn train(&self, mut training: Training<Digits>, games: u64) -> (Training<Digits>, u64) {
        let settings = psro::Settings { iteration_rounds: 2, ..psro::Settings::default() };
        let referee = Referee::new(self, &settings, Budget::new(None, Some(games)), 0);
        let mut lanes = Lanes::new(&self.space);
        let stopped = loop {
            match training.iterate(&referee, (0, self, &mut lanes), |_, _, _| Ok(())).unwrap() {
                None if !training.is_perfect() => {}
                stopped => break stopped,
            }
        };
        assert!(matches!(stopped, None | Some(StopReason::CountLimit)) && referee.games() <= games);
        (training, referee.games())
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

    fn edit(&self, parent: &Candidate, _: Parts, _: &Candidate, random: &mut Random) -> Sketch {
        let kept = rand::seq::IndexedRandom::choose_multiple(&parent.choices[..], random, 2);
        Sketch { require: kept.copied().collect(), ..Sketch::default() }
    }

    fn niche(&self, _: &Candidate, _: Parts) -> Vec<Term> {
        Vec::new()
    }
}

fn against(opponents: &[Opponent<Digits>]) -> Training<Digits> {
    let mut training =
        Training::new(&Settings { use_model: false, ..Settings::default() }, 1, Vec::new());
    opponents.iter().for_each(|opponent| training.fix(opponent, 4));
    training
}

#[test]
fn self_play_climbs_past_its_founder() {
    let training = Training::new(&Settings::default(), 1, vec![[1; 4]]);
    let (training, _) = HighCard::new().train(training, 20_000);
    assert_eq!(training.leader().unwrap().0, &[9; 4]);
    assert!(training.population().count() > 3);
}

#[test]
fn a_perfect_strategy_wins_every_variation() {
    let (training, _) = HighCard::new().train(against(&[Opponent::plain(FICKLE)]), 50_000);
    assert!(training.is_perfect());
    assert_eq!(training.leader().unwrap().0, &[9; 4]);
}

#[test]
fn few_candidates_earn_costly_games() {
    let costly_share = |is_costly| {
        let game = HighCard::new();
        let cheap = (3..7).map(|digit| Opponent::plain([digit; 4]));
        let opponents: Vec<_> =
            cheap.chain([Opponent { player: COSTLY, is_costly, is_random: false }]).collect();
        let (training, games) = game.train(against(&opponents), 20_000);
        assert!(training.is_perfect());
        game.costly_games.into_inner() as f64 / games as f64
    };
    let (costly, cheap) = (costly_share(true), costly_share(false));
    assert!(costly < cheap, "{costly} {cheap}");
}

#[test]
fn meta_strategies_give_their_mixtures() {
    // Rock, paper, a player that loses to all, and scissors.
    let table =
        [[0.5, 0.0, 1.0, 1.0], [1.0, 0.5, 1.0, 0.0], [0.0, 0.0, 0.5, 0.0], [0.0, 1.0, 1.0, 0.5]];
    let percents = |meta: MetaStrategy| {
        let mixture = meta.mixture(&table.map(Vec::from));
        let total: f64 = mixture.iter().sum();
        mixture.iter().map(|weight| (100.0 * weight / total).round() as u32).collect::<Vec<_>>()
    };
    assert_eq!(percents(MetaStrategy::IteratedBestResponse), [0, 0, 0, 100]);
    assert_eq!(percents(MetaStrategy::FictitiousPlay), [25; 4]);
    assert_eq!(percents(MetaStrategy::DoubleOracle), [33, 33, 0, 33]);
    assert_eq!(percents(MetaStrategy::LocalLearner), [33, 33, 0, 33]);
    assert_eq!(percents(MetaStrategy::StrengthWeighted), [33, 33, 1, 33]);
}
