//! One answer set, seen while the solver waits.

use clingo_sys as sys;

use super::callbacks::Shared;
use super::ffi::{check, output};
use super::ground::Ground;
use super::{Literal, Term};

pub struct Model<'a> {
    pub(super) raw: *const sys::clingo_model_t,
    pub(super) shared: &'a Shared,
    pub(super) ground: &'a Ground,
}

// SAFETY, for every block below: `raw` is valid until the solver resumes, which ends the borrow.
// These calls fail only when memory runs out.
impl Model<'_> {
    pub fn holds(&self, literal: Literal) -> bool {
        unsafe { output(|out| sys::clingo_model_is_true(self.raw, literal.0, out)) }
            .expect("the model can be read")
    }

    /// The atoms and terms that `#show` selects.
    pub fn shown(&self) -> Vec<Term> {
        let holds = |condition: &[Literal]| condition.iter().all(|literal| self.holds(*literal));
        let shown = self.ground.shown.iter().filter(|(_, condition)| holds(condition));
        shown.map(|(symbol, _)| symbol.term().expect("clingo reads what it wrote")).collect()
    }

    /// The sums of the weak constraints that the model breaks, highest priority first.
    pub fn costs(&self) -> Vec<i64> {
        let size = unsafe { output(|out| sys::clingo_model_cost_size(self.raw, out)) };
        let mut costs = vec![0; size.expect("the model can be read")];
        check(unsafe { sys::clingo_model_cost(self.raw, costs.as_mut_ptr(), costs.len()) })
            .expect("the model can be read");
        costs
    }

    /// For the rest of this solve, rules out models in which all of `together` hold.
    pub fn forbid(&self, together: &[Literal]) {
        let clause: Vec<_> = together.iter().map(|literal| -literal.0).collect();
        let added = unsafe {
            output(|out| sys::clingo_model_context(self.raw, out)).and_then(|control| {
                check(sys::clingo_solve_control_add_clause(control, clause.as_ptr(), clause.len()))
            })
        };
        added.expect("a clause can be added");
    }

    /// Reorders [`Query::prefer`](super::Query::prefer) for the rest of this solve: `order` lists
    /// indices into it. With `--restart-on-model`, the next model is drawn by the new order.
    pub fn prefer_in_order(&self, order: &[usize]) {
        let numbered = self.shared.numbered.borrow();
        self.shared.decide_in_order(order.iter().map(|index| numbered[*index]).collect());
    }
}
