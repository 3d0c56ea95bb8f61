//! One answer set, seen while the solver waits.

use clingo_sys as sys;

use super::callbacks::Shared;
use super::ffi::{check, output};
use super::{Literal, Term};

pub struct Model<'a> {
    pub(super) raw: *const sys::clingo_model_t,
    pub(super) shared: &'a Shared,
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
        let shown = sys::clingo_show_type_e_clingo_show_type_shown;
        let size = unsafe { output(|out| sys::clingo_model_symbols_size(self.raw, shown, out)) };
        let mut terms = vec![Term(0); size.expect("the model can be read")];
        let (first, count) = (terms.as_mut_ptr().cast(), terms.len());
        check(unsafe { sys::clingo_model_symbols(self.raw, shown, first, count) })
            .expect("the model can be read");
        terms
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
        self.shared.decisions.replace(order.iter().map(|index| numbered[*index]).collect());
    }
}
