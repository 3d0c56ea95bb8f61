//! The solver method: clingo constructs positions, and the most telling one is asked.
//!
//! `position.lp` proposes positions on which the clauses still possible should disagree. The rule
//! evaluator has the last word, since the encoding casts the roles in one way only, and `polish`
//! then makes the answer as hard to foresee as it can.

use std::fmt::Write;
use std::ops::ControlFlow;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;
use shakmaty::{Board, Color, File, Rank, Role, Square};

use super::feature::{Feature, MAX_ROLES, Test};
use super::frame::Features;
use super::polish::polish;
use super::relation::Relation;
use super::scene::{MAX_PIECES, Scene, legal_position};
use super::space::Space;
use super::study::Study;
use crate::chess::rules::Position;
use crate::seed::Random;
use crate::solver::{Literal, Model, Program, Query, Solver, SolverError, Term};

const POSITION: &str = include_str!("../../../asp/teach/position.lp");
const QUESTION: &str = include_str!("../../../asp/teach/question.lp");

/// Pieces beyond the clause's own: two kings, and one to pin or defend.
const SPARE_PIECES: usize = 3;
/// Telling positions wanted for one question, and solves at most.
const CHOICES: usize = 3;
const ATTEMPTS: usize = 20;
/// How often one way of falling short may prove useless before it is ruled out.
const RETRIES: usize = 6;
/// For a solve that is steered towards a likely clause, one that is held to it, and one that takes
/// any position.
const STEERED_CONFLICTS: u32 = 150;
const NEAR_MISS_CONFLICTS: u32 = 1500;
const FREE_CONFLICTS: u32 = 3000;
/// Clauses drawn to estimate the chance of a "yes".
const SAMPLES: usize = 300;
/// Clauses that are this many nats less likely than the best are not worth a question.
const RIVAL_MARGIN: f64 = 5.0;

/// The next question, or `None` if no position tells the likely clauses apart.
/// `open` gives the scene of a position whose answer is not yet known.
pub(super) fn question(
    study: &Study,
    relations: &[Relation],
    open: impl Fn(Position) -> Option<Scene>,
    random: &mut Random,
) -> Result<Option<Position>, SolverError> {
    let Some(space) = study.best() else { return Ok(None) };
    let mut builder = Builder::new(space, relations)?;
    let clauses = space.samples(random).step_by(3).take(SAMPLES).collect_vec();
    let information = |position| {
        let scene = open(position)?;
        let losses = space.losses(&scene);
        let covers = |clause: &&Features| losses.iter().any(|lost| (*lost & **clause).is_empty());
        let covering = clauses.iter().filter(covers).count();
        // Samples miss the clauses that are unlikely but still worth a question.
        let is_plausible = |lost: &Features| space.without(*lost).cost < space.cost + RIVAL_MARGIN;
        let is_open =
            !losses.contains(&Features::EMPTY) && (covering > 0 || losses.iter().any(is_plausible));
        let yes = (covering as f64 + 0.5) / (SAMPLES as f64 + 1.0);
        is_open.then(|| -yes * yes.log2() - (1.0 - yes) * (1.0 - yes).log2())
    };
    let mut proposals = builder.proposals(&clauses, true, information, random)?;
    if proposals.is_empty() {
        proposals.extend(builder.near_miss(space.simplest, information, random)?);
    }
    if let Some(found) = polish(proposals, information, space.frame.mover.is_some(), random) {
        return Ok(Some(found));
    }
    // This reading is settled. Another may still refuse a position that it accepts.
    let rivals =
        study.rivals().iter().filter(|rival| rival.cost < space.cost + RIVAL_MARGIN).collect_vec();
    let dissent = |position| {
        let scene = open(position).filter(|scene| space.frame.covers(space.specific, scene))?;
        let refusing = rivals.iter().filter(|rival| !rival.frame.covers(rival.likely(), &scene));
        Some(refusing.count() as f64).filter(|count| *count > 0.0)
    };
    if rivals.is_empty() {
        return Ok(None);
    }
    let proposals = builder.proposals(&[space.specific], false, dissent, random)?;
    Ok(polish(proposals, dissent, true, random))
}

/// The encoding, ground for one space.
struct Builder {
    solver: Solver,
    /// The atom that says that each feature is false, by its index.
    lost: Vec<(usize, Literal)>,
    falls_short: Literal,
    present: Vec<Literal>,
    /// The values that each attribute of each piece, and the turn, can take.
    choices: Vec<Vec<Literal>>,
}

impl Builder {
    fn new(space: &Space, relations: &[Relation]) -> Result<Self, SolverError> {
        let facts = facts(space, relations);
        let program =
            Program::default().with("position.lp", POSITION).with("question.lp", QUESTION);
        let solver = Solver::new(&program.with("facts.lp", &facts), &[])?;
        let index = |(atom, literal): (Term, Literal)| (number(atom, 0), literal);
        let values =
            solver.atoms("has", 3)?.into_iter().chunk_by(|(atom, _)| &atom.arguments()[..2]);
        let mut choices =
            values.into_iter().map(|(_, group)| group.map(|it| it.1).collect()).collect_vec();
        let literals = |name, arity| {
            solver.atoms(name, arity).map(|atoms| atoms.into_iter().map(|it| it.1).collect_vec())
        };
        choices.push(literals("turn", 1)?);
        Ok(Self {
            lost: solver.atoms("lost", 1)?.into_iter().map(index).collect(),
            falls_short: literals("falls_short", 0)?[0],
            present: literals("on", 1)?,
            choices,
            solver,
        })
    }

    /// A few positions that have a `score`, and that fall short of the space or do not.
    fn proposals(
        &mut self,
        clauses: &[Features],
        falls_short: bool,
        score: impl Fn(Position) -> Option<f64>,
        random: &mut Random,
    ) -> Result<Vec<Position>, SolverError> {
        let (mut found, mut failures) = (Vec::new(), FxHashMap::<_, usize>::default());
        let assume = [if falls_short { self.falls_short } else { !self.falls_short }];
        for _ in 0..if falls_short { ATTEMPTS } else { ATTEMPTS / 2 } {
            let kept = clauses.sample(random, 3).fold(Features::EMPTY, |all, it| all | *it);
            let prefer = self.preferences(kept, random);
            let mut proposal = self.solve(&Query {
                assume: &assume,
                prefer: &prefer,
                conflicts: Some(STEERED_CONFLICTS),
            })?;
            if proposal.is_none() && found.is_empty() {
                proposal = self.solve(&Query {
                    assume: &assume,
                    prefer: &[],
                    conflicts: Some(FREE_CONFLICTS),
                })?;
            }
            let Some(Proposal { position, pattern }) = proposal else { break };
            let telling = position.filter(|position| score(position.clone()).is_some());
            let failed = failures.entry(pattern.clone()).or_default();
            *failed += usize::from(telling.is_none());
            if *failed == RETRIES && falls_short {
                self.solver.forbid(&pattern)?;
            }
            found.extend(telling);
            if found.len() == CHOICES {
                break;
            }
        }
        Ok(found)
    }

    /// A position with a `score` that falls short of the space, but keeps all of `clause` or all but
    /// one of its features.
    fn near_miss(
        &mut self,
        clause: Features,
        score: impl Fn(Position) -> Option<f64>,
        random: &mut Random,
    ) -> Result<Option<Position>, SolverError> {
        for spared in [None].into_iter().chain(clause.iter().map(Some)) {
            let own = self.lost.iter().filter(|(index, _)| clause.contains(*index));
            let signed = own.map(|&(index, lost)| if Some(index) == spared { lost } else { !lost });
            let assume = &signed.chain([self.falls_short]).collect_vec();
            for _ in 0..RETRIES {
                let prefer = &self.preferences(Features::EMPTY, random);
                let query = Query { assume, prefer, conflicts: Some(NEAR_MISS_CONFLICTS) };
                let Some(Proposal { position, .. }) = self.solve(&query)? else { break };
                if let Some(telling) = position.filter(|it| score(it.clone()).is_some()) {
                    return Ok(Some(telling));
                }
            }
        }
        Ok(None)
    }

    fn solve(&mut self, query: &Query) -> Result<Option<Proposal>, SolverError> {
        let mut proposal = None;
        self.solver.solve(query, |model| {
            let signed =
                self.lost.iter().map(|&(_, lost)| if model.holds(lost) { lost } else { !lost });
            proposal = Some(Proposal { position: position(model), pattern: signed.collect() });
            ControlFlow::Break(())
        })?;
        Ok(proposal)
    }

    /// Keep the features `kept`, use few pieces, and vary a little. Asking for more makes the
    /// solver prove, at length, that it cannot be had.
    fn preferences(&self, kept: Features, random: &mut Random) -> Vec<Literal> {
        let mut prefer =
            self.lost.iter().filter(|it| kept.contains(it.0)).map(|it| !it.1).collect_vec();
        prefer.shuffle(random);
        prefer.extend(self.present.iter().rev().map(|&on| !on));
        let varied = self.choices.sample(random, 4).collect_vec();
        prefer.extend(varied.into_iter().filter_map(|values| values.choose(random)));
        prefer
    }
}

struct Proposal {
    position: Option<Position>,
    /// Which features it loses and which it keeps.
    pattern: Vec<Literal>,
}

fn facts(space: &Space, relations: &[Relation]) -> String {
    let spares = (MAX_ROLES..).take(SPARE_PIECES);
    let pieces = space.frame.roles(space.specific).into_iter().chain(spares).take(MAX_PIECES);
    let mut facts = format!("piece({}).\n", pieces.format(";"));
    facts.extend(space.frame.mover.map(|mover| format!("mover({mover}).\n")));
    let mut encoded = Features::EMPTY;
    for index in space.specific.iter() {
        let feature = &space.frame.features[index];
        let term = term(feature, relations).inspect(|_| encoded.insert(index));
        _ = writeln!(facts, "feature({index},{}).", term.as_deref().unwrap_or("unknown"));
        _ = writeln!(facts, "mentions({index},({})).", feature.roles.iter().join(";"));
    }
    // A learned concept is taken to fail together with the features that it failed with before.
    for (number, &need) in space.needs.iter().enumerate() {
        let need = if (need & encoded).is_empty() { need } else { need & encoded };
        _ = writeln!(facts, "need({number},({})).", need.iter().join(";"));
    }
    facts
}

fn term(feature: &Feature, relations: &[Relation]) -> Option<String> {
    let roles = feature.roles.iter().join(",");
    let bits = |kinds: &[Role]| kinds.iter().map(|kind| 1 << *kind as u8).sum::<i32>();
    Some(match feature.test {
        Test::Present => format!("present({roles})"),
        Test::Is(attribute, value) => format!("has({roles},{attribute},{value})"),
        Test::IsNot(kind) => format!("no(has({roles},kind,{}))", kind as u8),
        Test::Class(_, kinds) => format!("among({roles},{})", bits(kinds)),
        Test::ToMove(true) => format!("to_move({roles})"),
        Test::ToMove(false) => format!("no(to_move({roles}))"),
        Test::Same(attribute) => format!("same({roles},{attribute})"),
        Test::Enemies => format!("no(same({roles},side))"),
        Test::Captured => format!("captured({roles})"),
        Test::Related { relation, after_move, holds } => {
            let atom = format!(
                "{}({},{roles})",
                relations[relation].encoded?,
                if after_move { "next" } else { "now" }
            );
            if holds { atom } else { format!("no({atom})") }
        }
    })
}

fn number(atom: Term, argument: usize) -> usize {
    atom.arguments()[argument].as_number().expect("the encoding has a number here") as usize
}

/// The model's position, unless it has a check that no move could have given.
fn position(model: &Model) -> Option<Position> {
    let (mut board, mut turn) = (Board::empty(), Color::White);
    for atom in model.shown() {
        let side = Color::from_white(number(atom, 0) == 1);
        if atom.name() == "turn" {
            turn = side;
        } else {
            let square =
                Square::from_coords(File::ALL[number(atom, 2) - 1], Rank::ALL[number(atom, 3) - 1]);
            board.set_piece_at(square, Role::ALL[number(atom, 1) - 1].of(side));
        }
    }
    legal_position(board, turn)
}
