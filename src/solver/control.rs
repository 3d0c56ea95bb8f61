//! A grounded program, solved again and again.

use std::ops::{ControlFlow, Not};
use std::ptr;
use std::sync::OnceLock;

use clingo_sys as sys;

use super::callbacks::{self, Shared};
use super::ffi::{c_string, check, output};
use super::{MAX_GROUND_RULES, Model, Program, SolverError, Term};

/// A ground atom or, after `!`, its negation. Solvers of one program number atoms alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Literal(pub(super) sys::clingo_literal_t);

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// What one solve asks for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Query<'a> {
    /// Literals that must hold.
    pub assume: &'a [Literal],
    /// Literals that the solver tries to make true, in this order, before its own heuristic.
    pub prefer: &'a [Literal],
    /// Gives up after this many conflicts. Unlike a time limit, it is repeatable.
    pub conflicts: Option<u32>,
}

/// How a solve ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// There is no further model; under weak constraints, no better one.
    Exhausted,
    /// The caller had enough.
    Stopped,
    OutOfConflicts,
}

/// One single-threaded clingo control. Use one for each parallel task.
pub struct Solver {
    control: *mut sys::clingo_control_t,
    shared: Box<Shared>,
    conflicts: Option<u32>,
}

// SAFETY: a control has no tie to a thread, and nothing else points at it or at `shared`.
unsafe impl Send for Solver {}

impl Drop for Solver {
    fn drop(&mut self) {
        // SAFETY: the control is ours, and no solve is open.
        unsafe { sys::clingo_control_free(self.control) };
    }
}

/// Closes the solve even when the caller's closure panics.
struct OpenSolve(*mut sys::clingo_solve_handle_t);

impl Drop for OpenSolve {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and closed only here.
        unsafe { sys::clingo_solve_handle_close(self.0) };
    }
}

// SAFETY, for every block below: `control` is live, slices are passed with their lengths, and
// clingo copies what it keeps, apart from `shared`, which outlives it.
impl Solver {
    /// Grounds `program`. `options` are as on clingo's command line; all models are enumerated.
    /// Any message from the grounder is an error.
    pub fn new(program: &Program, options: &[&str]) -> Result<Self, SolverError> {
        // clingo fills some global tables on first use, without a lock.
        static FIRST_USE: OnceLock<Result<Outcome, SolverError>> = OnceLock::new();
        let first_use = || {
            let program =
                Program::default().with("", "{ a; b }. c :- d. d :- c. d :- a. :~ c. [1]");
            let query = Query { conflicts: Some(9), ..Query::default() };
            Self::start(&program, &[])?.solve(&query, |_| ControlFlow::Continue(()))
        };
        FIRST_USE.get_or_init(first_use).clone()?;
        Self::start(program, options)
    }

    fn start(program: &Program, options: &[&str]) -> Result<Self, SolverError> {
        let options: Vec<_> = ["--models=0"].iter().chain(options).map(|o| c_string(o)).collect();
        let arguments: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let shared = Box::<Shared>::default();
        let data = ptr::from_ref(&*shared).cast_mut().cast();
        let (first, count) = (arguments.as_ptr(), arguments.len());
        let control = unsafe {
            output(|out| sys::clingo_control_new(first, count, Some(callbacks::log), data, 1, out))
        }?;
        let solver = Self { control, shared, conflicts: None };
        let counter = callbacks::rule_counter();
        check(unsafe { sys::clingo_control_register_observer(control, &counter, false, data) })?;
        let decider = callbacks::decider();
        check(unsafe { sys::clingo_control_register_propagator(control, &decider, data, false) })?;
        // Cleaning up between solves would cost time, and drop atoms that callers hold.
        check(unsafe { sys::clingo_control_set_enable_cleanup(control, false) })?;

        let grounded = solver.ground(program);
        if solver.shared.ground_rules.take() > MAX_GROUND_RULES {
            return Err(program.too_large());
        }
        match solver.shared.first_message.take() {
            Some(message) => Err(program.locate(&message)),
            None => grounded.map(|()| solver),
        }
    }

    fn ground(&self, program: &Program) -> Result<(), SolverError> {
        let base = c"base".as_ptr();
        for part in program.numbered_parts() {
            let text = c_string(&part);
            check(unsafe {
                sys::clingo_control_add(self.control, base, ptr::null(), 0, text.as_ptr())
            })?;
        }
        let part = sys::clingo_part_t { name: base, params: ptr::null(), size: 0 };
        check(unsafe { sys::clingo_control_ground(self.control, &part, 1, None, ptr::null_mut()) })
    }

    /// The ground atoms of the predicate `name/arity`, sorted.
    pub fn atoms(&self, name: &str, arity: u32) -> Result<Vec<(Term, Literal)>, SolverError> {
        let name = c_string(name);
        let mut found = Vec::new();
        unsafe {
            let atoms = output(|out| sys::clingo_control_symbolic_atoms(self.control, out))?;
            let signature =
                output(|o| sys::clingo_signature_create(name.as_ptr(), arity, true, o))?;
            let mut at = output(|out| sys::clingo_symbolic_atoms_begin(atoms, &signature, out))?;
            while output(|out| sys::clingo_symbolic_atoms_is_valid(atoms, at, out))? {
                let term = output(|out| sys::clingo_symbolic_atoms_symbol(atoms, at, out))?;
                let literal = output(|out| sys::clingo_symbolic_atoms_literal(atoms, at, out))?;
                // Zero marks an atom that the grounder met and then found to be false.
                if literal != 0 {
                    found.push((Term(term), Literal(literal)));
                }
                at = output(|out| sys::clingo_symbolic_atoms_next(atoms, at, out))?;
            }
        }
        found.sort_unstable();
        Ok(found)
    }

    /// Adds the weak constraint `:~ literal. [weight]` for each pair. Weights on one literal add
    /// up, so a weight is changed by adding the difference.
    pub fn add_weak_constraints(&mut self, weights: &[(Literal, i32)]) -> Result<(), SolverError> {
        let weighted: Vec<_> = weights
            .iter()
            .map(|&(literal, weight)| sys::clingo_weighted_literal_t { literal: literal.0, weight })
            .collect();
        self.extend(|backend| unsafe {
            sys::clingo_backend_minimize(backend, 0, weighted.as_ptr(), weighted.len())
        })
    }

    /// From now on, rules out models in which all of `together` hold.
    pub fn forbid(&mut self, together: &[Literal]) -> Result<(), SolverError> {
        let (body, size) = (together.as_ptr().cast(), together.len());
        self.shared.ground_rules.set(0);
        self.extend(|backend| unsafe {
            sys::clingo_backend_rule(backend, false, ptr::null(), 0, body, size)
        })
    }

    fn extend(
        &mut self,
        add: impl FnOnce(*mut sys::clingo_backend_t) -> bool,
    ) -> Result<(), SolverError> {
        let backend = unsafe { output(|out| sys::clingo_control_backend(self.control, out)) }?;
        check(unsafe { sys::clingo_backend_begin(backend) })?;
        let added = check(add(backend));
        added.and(check(unsafe { sys::clingo_backend_end(backend) }))
    }

    /// Sets one of clingo's options between solves, such as `solve.opt_mode`.
    pub fn configure(&mut self, key: &str, value: &str) -> Result<(), SolverError> {
        let (key, value) = (c_string(key), c_string(value));
        unsafe {
            let options = output(|out| sys::clingo_control_configuration(self.control, out))?;
            let root = output(|out| sys::clingo_configuration_root(options, out))?;
            let entry =
                output(|o| sys::clingo_configuration_map_at(options, root, key.as_ptr(), o))?;
            check(sys::clingo_configuration_value_set(options, entry, value.as_ptr()))
        }
    }

    /// Shows each model to `on_model` until it breaks. Under weak constraints, each model is
    /// better than the one before.
    pub fn solve(
        &mut self,
        query: &Query,
        mut on_model: impl FnMut(&Model) -> ControlFlow<()>,
    ) -> Result<Outcome, SolverError> {
        self.prepare(query)?;
        let mode = sys::clingo_solve_mode_e_clingo_solve_mode_yield;
        let (first, count) = (query.assume.as_ptr().cast(), query.assume.len());
        let solve = OpenSolve(unsafe {
            output(|out| {
                sys::clingo_control_solve(
                    self.control,
                    mode,
                    first,
                    count,
                    None,
                    ptr::null_mut(),
                    out,
                )
            })
        }?);
        loop {
            check(unsafe { sys::clingo_solve_handle_resume(solve.0) })?;
            let raw = unsafe { output(|out| sys::clingo_solve_handle_model(solve.0, out)) }?;
            if raw.is_null() {
                break;
            }
            if on_model(&Model { raw, shared: &self.shared }).is_break() {
                return Ok(Outcome::Stopped);
            }
        }
        let result = unsafe { output(|out| sys::clingo_solve_handle_get(solve.0, out)) }?;
        let exhausted = result & sys::clingo_solve_result_e_clingo_solve_result_exhausted != 0;
        Ok(if exhausted { Outcome::Exhausted } else { Outcome::OutOfConflicts })
    }

    fn prepare(&mut self, query: &Query) -> Result<(), SolverError> {
        if query.conflicts != self.conflicts {
            let limit = query.conflicts.map_or("umax".to_owned(), |limit| limit.to_string());
            self.configure("solve.solve_limit", &format!("{limit},umax"))?;
            self.conflicts = query.conflicts;
        }
        query.prefer.clone_into(&mut self.shared.preferred.borrow_mut());
        Ok(())
    }
}
