//! A third game on the search loop: players take one to three matches in turn, and whoever takes
//! the last one wins. A strategy is a few rules "if the heap leaves R when divided by M, take K".
//!
//! `cargo run --release --example matches`

use stratagem::budget::Budget;
use stratagem::search::{
    Candidate, Evaluation, Problem, Search, SearchError, Settings, Space, Trial,
};
use stratagem::solver::Program;

const ENCODING: &str = "
    1 { choice(divisor(2..6)) } 1.
    1 { choice(take(R,1..3)) } 1 :- choice(divisor(M)), R = 0..M-1.

    % @hard(no_rule) The strategy always takes one match.
    violation(no_rule) :- not choice(take(_,2)), not choice(take(_,3)).

    feature(C) :- choice(C).
    feature(pair(M,R,K)) :- choice(divisor(M)), choice(take(R,K)).
";
const LARGEST_HEAP: usize = 40;

struct Strategy {
    divisor: usize,
    /// Pairs of remainder and matches to take. Where no rule applies, the player takes one.
    rules: Vec<(usize, usize)>,
}

impl Strategy {
    fn read(candidate: &Candidate) -> Self {
        let mut strategy = Self { divisor: 1, rules: Vec::new() };
        for choice in &candidate.choices {
            let numbers = choice.arguments().iter().flat_map(|term| term.as_number());
            match numbers.map(|number| number as usize).collect::<Vec<_>>()[..] {
                [_, 1] => {}
                [remainder, taken] => strategy.rules.push((remainder, taken)),
                [divisor] => strategy.divisor = divisor,
                _ => unreachable!("the encoding has no other choice"),
            }
        }
        strategy
    }

    fn takes(&self, heap: usize) -> usize {
        let rule = self.rules.iter().find(|(remainder, _)| heap % self.divisor == *remainder);
        rule.map_or(1, |(_, taken)| *taken).min(heap)
    }

    /// The share of heaps that it wins, moving first, whatever the opponent does.
    fn win_rate(&self) -> f64 {
        let mut wins = [false; LARGEST_HEAP + 1];
        for heap in 1..=LARGEST_HEAP {
            let left = heap - self.takes(heap);
            wins[heap] = (1..=left.min(3)).all(|reply| wins[left - reply]);
        }
        wins.iter().filter(|won| **won).count() as f64 / LARGEST_HEAP as f64
    }
}

struct Matches(Space);

impl Problem for Matches {
    type Detail = ();
    type Error = SearchError;

    fn space(&self) -> &Space {
        &self.0
    }

    fn evaluate(&self, trial: &Trial<()>) -> Result<Evaluation<()>, SearchError> {
        let strategy = Strategy::read(trial.candidate);
        let interpretability = 1.0 - 0.02 * strategy.rules.len() as f64;
        Ok(Evaluation::new(strategy.win_rate() * interpretability, ()))
    }
}

fn find() -> Result<Strategy, SearchError> {
    let game = Matches(Space::new(Program::default().with("matches.lp", ENCODING), &[])?);
    let mut search = Search::new(Settings::default());
    search.run(&game, &Budget::new(None, Some(2_000)))?;
    Ok(Strategy::read(&search.best().expect("the budget is not zero").candidate))
}

fn main() -> Result<(), SearchError> {
    let strategy = find()?;
    for (remainder, taken) in &strategy.rules {
        println!(
            "If the heap leaves {remainder} when divided by {}, take {taken}.",
            strategy.divisor
        );
    }
    println!("Otherwise take 1. This wins {:.0}% of heaps.", 100.0 * strategy.win_rate());
    Ok(())
}

#[test]
fn it_finds_the_known_solution() {
    let strategy = find().unwrap();
    assert_eq!((strategy.divisor, strategy.rules), (4, vec![(2, 2), (3, 3)]));
}
