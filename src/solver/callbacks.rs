//! What clingo calls back: its messages, the count of ground rules, and decisions.

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void};

use clingo_sys as sys;

use super::ffi::{output, text};
use super::{Literal, MAX_GROUND_RULES};

/// State that a solver shares with its callbacks, which all run on the solver's thread.
#[derive(Default)]
pub struct Shared {
    pub first_message: RefCell<Option<String>>,
    pub ground_rules: Cell<usize>,
    /// The literals to decide first in the next solve.
    pub preferred: RefCell<Vec<Literal>>,
    /// The same, as the solver numbers them.
    pub numbered: RefCell<Vec<sys::clingo_literal_t>>,
    /// The same, in their present order.
    pub decisions: RefCell<Vec<sys::clingo_literal_t>>,
}

/// # Safety
/// `data` must be the pointer to the [`Shared`] that was registered with the callback.
unsafe fn shared<'a>(data: *mut c_void) -> &'a Shared {
    // SAFETY: the solver keeps it boxed until its control is freed.
    unsafe { &*data.cast() }
}

// SAFETY, for every callback: clingo passes valid arguments, and our `data` unchanged.
pub unsafe extern "C" fn log(_: sys::clingo_warning_t, message: *const c_char, data: *mut c_void) {
    let (shared, message) = unsafe { (shared(data), text(message)) };
    shared.first_message.borrow_mut().get_or_insert_with(|| message.to_owned());
}

pub fn rule_counter() -> sys::clingo_ground_program_observer_t {
    unsafe extern "C" fn count(
        _choice: bool,
        _head: *const sys::clingo_atom_t,
        head_size: usize,
        _body: *const sys::clingo_literal_t,
        _body_size: usize,
        data: *mut c_void,
    ) -> bool {
        let rules = &unsafe { shared(data) }.ground_rules;
        rules.set(rules.get() + head_size.max(1));
        let within_limit = rules.get() <= MAX_GROUND_RULES;
        if !within_limit {
            let runtime = sys::clingo_error_e_clingo_error_runtime as _;
            unsafe { sys::clingo_set_error(runtime, c"too many ground rules".as_ptr()) };
        }
        within_limit
    }
    // SAFETY: every field is an optional function, and zero is `None`.
    sys::clingo_ground_program_observer_t { rule: Some(count), ..unsafe { std::mem::zeroed() } }
}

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
        shared.decisions.replace(numbered.clone());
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
        let decisions = unsafe { shared(data) }.decisions.borrow();
        unsafe { *decision = decisions.iter().copied().find(is_free).unwrap_or(fallback) };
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
