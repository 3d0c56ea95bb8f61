//! Fills a bias's patterns with variables and constants, leaving out literals that say nothing.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{Checked, Filling, Pattern};
use super::{Bias, Bits, Condition, Shape, Slot, members};
use crate::chess::learn::body::Body;
use crate::chess::rules::{Mode, Position, Type};
use crate::seed;
use crate::source::{Diagnostic, Source};

/// The most literals that the patterns may stand for.
const MAX_CONDITIONS: usize = 30_000;

/// The head's variables.
const HEAD: Bits = 0b11;
const MOVE: u8 = 1;

/// Positions from random games. What holds for all their moves is taken to hold always.
static PROBES: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut random = seed::stream(0, &[]);
    let mut next =
        |position: &Position| Some(position.after(*position.moves().choose(&mut random)?));
    let game =
        |_| std::iter::successors(Some(Position::default()), &mut next).take(200).collect_vec();
    (0..3).flat_map(game).collect()
});

pub(super) fn ground(source: &Source, file: Checked) -> Result<Bias, Diagnostic> {
    let mut bias = Bias {
        source: source.clone(),
        background: file.background,
        constraints: Vec::new(),
        max_literals: file.max_literals,
        max_variables: file.max_variables,
        variables: file.variables,
        context: file.context,
        conditions: Vec::new(),
        ids: FxHashMap::default(),
    };
    let mut total = 0_usize;
    for pattern in &file.patterns {
        let fillings = pattern.arguments.iter().map(Vec::len).fold(1, usize::saturating_mul);
        total = total.saturating_add(fillings);
        if total > MAX_CONDITIONS {
            let problem = format!("with this, the bias stands for over {MAX_CONDITIONS} literals");
            return Err(source.error(
                pattern.span.clone(),
                problem,
                "use fewer variables or constants",
            ));
        }
        for fillings in pattern.arguments.iter().multi_cartesian_product() {
            for negated in [false, true].into_iter().filter(|negated| file.negation || !negated) {
                bias.add(bias.fill(pattern, &fillings, negated));
            }
        }
    }
    bias.drop_tautologies();
    if bias.conditions.is_empty() {
        let remedy = "list a predicate that can fail, or raise max_literals or max_variables";
        return Err(source.error(file.patterns_span, "no literal fits in a rule", remedy));
    }
    Ok(bias)
}

impl Bias {
    fn fill(&self, pattern: &Pattern, fillings: &[&Filling], negated: bool) -> Condition {
        let (mut free, mut needs, mut counted, mut context) = (0, 0, 0, 0);
        for filling in fillings {
            let Slot::Variable(index) = filling.slot else { continue };
            let variable = &self.variables[usize::from(index)];
            free |= Bits::from(variable.is_free) << index;
            needs |= Bits::from(variable.is_free && (negated || filling.is_input)) << index;
            counted |= 1 << index;
            context |= variable.context;
        }
        // A context literal's inputs stay in the rule, as the links between the literals.
        for literal in members(context) {
            let is_input = |index: &u8| self.variables[usize::from(*index)].context >> literal == 0;
            let inputs = self.context[usize::from(literal)].variables().filter(is_input);
            counted = inputs.fold(counted, |counted, index| counted | 1 << index);
        }
        let arguments = fillings.iter().map(|filling| filling.slot).collect();
        let shape = Shape { predicate: pattern.predicate.clone(), arguments, negated }.normalised();
        Condition { shape, free, needs, counted: counted & !HEAD, context }
    }

    fn add(&mut self, condition: Condition) {
        let shape = &condition.shape;
        let fits = condition.context.count_ones() < self.max_literals as u32
            && condition.counted.count_ones() + HEAD.count_ones() <= self.max_variables as u32;
        let is_later_position = |index: u8| {
            let variable = &self.variables[usize::from(index)];
            variable.kind == Type::Position && variable.context != 0
        };
        let replays_the_move =
            shape.variables().contains(&MOVE) && shape.variables().any(is_later_position);
        // `\+ different(A, B)` only gives a variable a second name.
        let equates = shape.negated && shape.predicate.is_inequality();
        let says_something = shape.variables().next().is_some()
            && !replays_the_move
            && !equates
            && shape.variables().all_unique()
            && !self.context.iter().any(|literal| repeats(shape, literal));
        if fits && says_something && !self.ids.contains_key(shape) {
            self.ids.insert(shape.clone(), self.conditions.len() as u16);
            self.conditions.push(condition);
        }
    }

    /// Drops conditions such as `turn(Position, _)`, and their negations.
    fn drop_tautologies(&mut self) {
        let always_holds = |id: &u16| {
            let condition = self.condition(*id);
            condition.free == 0 && !condition.shape.negated && {
                let matcher = Body::new(self, &[*id]).matcher(self);
                // Few moves tell most conditions from a tautology, so try one in each position first.
                PROBES.iter().all(|probe| probe.moves().is_empty() || matcher.holds(probe, 0))
                    && PROBES.iter().all(|probe| matcher.moves(probe) == probe.all_moves())
            }
        };
        let tautologies = self.condition_ids().filter(always_holds);
        let tautologies: FxHashSet<_> =
            tautologies.map(|id| self.condition(id).shape.clone()).collect();
        self.conditions.retain(|known| {
            !tautologies.contains(&Shape { negated: false, ..known.shape.clone() })
        });
        self.ids = self.conditions.iter().map(|known| known.shape.clone()).zip(0..).collect();
    }
}

/// Whether `shape` only computes again what the context `literal` does.
fn repeats(shape: &Shape, literal: &Shape) -> bool {
    let mut arguments =
        shape.predicate.arguments().iter().zip(&shape.arguments).zip(&literal.arguments);
    shape.predicate == literal.predicate
        && arguments.all(|((argument, ours), theirs)| {
            ours == theirs || (argument.mode == Mode::Output && !matches!(ours, Slot::Constant(_)))
        })
}
