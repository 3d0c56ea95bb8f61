//! How a solver makes clingo decide the preferred literals first.

use std::cell::RefCell;
use std::ffi::c_void;

use clingo_sys as sys;

use super::Literal;
use super::ffi::output;

/// State that a solver shares with its callbacks, which all run on the solver's thread.
#[derive(Default)]
pub struct Shared {
    /// The literals to decide first in the next solve.
    pub preferred: RefCell<Vec<Literal>>,
    /// The same, as the solver numbers them.
    pub numbered: RefCell<Vec<sys::clingo_literal_t>>,
    /// The same, in their present order.
    pub decisions: RefCell<Vec<sys::clingo_literal_t>>,
    /// For the decisions in force, the level at which each was made and its place in that order.
    pub made: RefCell<Vec<(u32, usize)>>,
}

impl Shared {
    pub fn decide_in_order(&self, decisions: Vec<sys::clingo_literal_t>) {
        self.decisions.replace(decisions);
        self.made.borrow_mut().clear();
    }
}

/// A [`Shared`] at an address that clingo may keep. Moving a `Box` would invalidate that pointer.
pub struct Pinned(*mut Shared);

impl Pinned {
    pub fn new() -> Self {
        Self(Box::into_raw(Box::default()))
    }

    pub fn data(&self) -> *mut c_void {
        self.0.cast()
    }

    pub fn get(&self) -> &Shared {
        // SAFETY: it lives until this is dropped, and is only ever borrowed immutably.
        unsafe { &*self.0 }
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `Box::into_raw`, and is freed only here.
        drop(unsafe { Box::from_raw(self.0) });
    }
}

/// # Safety
/// `data` must be the pointer to the [`Shared`] that was registered with the callback.
unsafe fn shared<'a>(data: *mut c_void) -> &'a Shared {
    // SAFETY: the solver keeps it pinned until its control is freed.
    unsafe { &*data.cast() }
}

// SAFETY, for every callback: clingo passes valid arguments, and our `data` unchanged.
pub fn decider() -> sys::clingo_propagator_t {
    unsafe extern "C" fn init(init: *mut sys::clingo_propagate_init_t, data: *mut c_void) -> bool {
        let shared = unsafe { shared(data) };
        let never = sys::clingo_propagator_check_mode_e_clingo_propagator_check_mode_none;
        unsafe { sys::clingo_propagate_init_set_check_mode(init, never as _) };
        let number = |literal: &Literal| unsafe {
            output(|out| sys::clingo_propagate_init_solver_literal(init, literal.0, out))
        };
        let numbered: Result<Vec<_>, _> = shared.preferred.borrow().iter().map(number).collect();
        let Ok(numbered) = numbered else { return false };
        shared.decide_in_order(numbered.clone());
        shared.numbered.replace(numbered);
        true
    }
    unsafe extern "C" fn decide(
        _thread: sys::clingo_id_t,
        assignment: *const sys::clingo_assignment_t,
        fallback: sys::clingo_literal_t,
        data: *mut c_void,
        decision: *mut sys::clingo_literal_t,
    ) -> bool {
        let is_free = |literal: &i32| {
            let mut value = 0;
            unsafe { sys::clingo_assignment_truth_value(assignment, *literal, &mut value) };
            value == sys::clingo_truth_value_e_clingo_truth_value_free as sys::clingo_truth_value_t
        };
        let (shared, level) =
            unsafe { (shared(data), sys::clingo_assignment_decision_level(assignment)) };
        let (decisions, mut made) = (shared.decisions.borrow(), shared.made.borrow_mut());
        while made.pop_if(|(made_at, _)| *made_at >= level).is_some() {}
        // All that comes before a decision in force is still assigned.
        let start = made.last().map_or(0, |(_, place)| *place);
        let place =
            decisions[start..].iter().position(is_free).map_or(decisions.len(), |at| start + at);
        made.push((level, place));
        unsafe { *decision = decisions.get(place).copied().unwrap_or(fallback) };
        true
    }
    sys::clingo_propagator_t {
        init: Some(init),
        propagate: None,
        undo: None,
        check: None,
        decide: Some(decide),
    }
}
