//! Compiled rules beside the same rules written by hand on shakmaty, on one core.
//!
//! Each side starts from a bare board, so both pay for listing the legal moves.

use std::hint::black_box;
use std::time::Instant;

use rand::seq::IndexedRandom;
use shakmaty::{Chess, Move, Position as _, Role};
use stratagem::chess::rules::{Matcher, Position, RuleSet, endpoints};
use stratagem::seed::stream;
use stratagem::source::Source;

const POSITIONS: usize = 2000;
/// Each batch counts with its best round, which shows the speed even on a busy machine.
const BATCH: usize = 100;
const ROUNDS: usize = 12;

const MORE_RULES: &str = "capture(P, M) :- is_capture(P, M).
    safe_check(P, M) :- make_move(P, M, N), checked(N), to_square(M, To), \\+ attacked(N, To).";

fn after(chess: &Chess, legal: Move) -> Chess {
    let mut next = chess.clone();
    next.play_unchecked(legal);
    next
}

fn fork(chess: &Chess, legal: Move) -> bool {
    let next = after(chess, legal);
    (next.board().attacks_from(endpoints(legal).1) & next.us()).more_than_one()
}

fn can_fork(chess: &Chess, legal: Move) -> bool {
    let next = after(chess, legal);
    let targets = next.board().attacks_from(endpoints(legal).1) & next.us();
    targets.more_than_one() && (targets & next.our(Role::King)).any()
}

fn safe_check(chess: &Chess, legal: Move) -> bool {
    let next = after(chess, legal);
    next.is_check()
        && next
            .board()
            .attacks_to(endpoints(legal).1, next.turn(), next.board().occupied())
            .is_empty()
}

/// Positions from plies 14 to 53 of games of random moves.
fn boards() -> Vec<Chess> {
    let mut random = stream(0, &[]);
    let mut step = |chess: Chess, _| {
        chess.legal_moves().choose(&mut random).map_or(chess.clone(), |it| after(&chess, *it))
    };
    (0..POSITIONS).map(|number| (0..14 + number % 40).fold(Chess::default(), &mut step)).collect()
}

/// Seconds for one pass, and the number of moves found.
fn time(boards: &[Chess], count: impl Fn(&Chess) -> usize) -> (f64, usize) {
    let mut best = vec![f64::MAX; boards.len().div_ceil(BATCH)];
    let mut found = 0;
    for _ in 0..ROUNDS {
        for (batch, best) in boards.chunks(BATCH).zip(&mut best) {
            let started = Instant::now();
            found += batch.iter().map(|chess| count(black_box(chess))).sum::<usize>();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    (best.iter().sum(), found)
}

fn compare(rules: &RuleSet, name: &str, boards: &[Chess], by_hand: impl Fn(&Chess, Move) -> bool) {
    let rule = rules.rules().iter().find(|rule| rule.name() == name).expect("a known rule");
    let (ours, found) = time(boards, |chess| rule.moves(&Position::from(chess.clone())).len());
    let (theirs, expected) =
        time(boards, |chess| chess.legal_moves().iter().filter(|it| by_hand(chess, **it)).count());
    assert_eq!(found, expected, "{name} finds other moves than the hand-written code");
    let started = Instant::now();
    (0..100).for_each(|_| drop(black_box(Matcher::compile(&rule.predicate().clauses()[0]))));
    let compiling = started.elapsed() / 100;
    let rate = |seconds: f64| boards.len() as f64 / seconds;
    println!(
        "{name:<12}{:>12.0}{:>14.0}{:>8.2}{compiling:>12.1?}",
        rate(ours),
        rate(theirs),
        ours / theirs
    );
}

fn main() {
    let text = format!("{}{MORE_RULES}", RuleSet::tactics());
    let rules = RuleSet::parse(&Source::new("bench.pl", &text)).expect("valid rules");
    let boards = boards();
    println!("positions/s     compiled  hand-written   ratio   compiling");
    compare(&rules, "fork", &boards, fork);
    compare(&rules, "can_fork", &boards, can_fork);
    compare(&rules, "safe_check", &boards, safe_check);
    compare(&rules, "capture", &boards, |_, legal| legal.is_capture());
}
