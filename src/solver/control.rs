//! A grounded program, solved again and again.

use std::ops::{ControlFlow, Not};
use std::ptr;
use std::sync::{Arc, OnceLock};

use clingo_sys as sys;
use serde::{Deserialize, Serialize};

use super::callbacks::{self, Pinned};
use super::ffi::{Control, c_string, check, output};
use super::ground::Ground;
use super::{Model, Program, SolverError, Term, symbol_table};

/// A ground atom or, after `!`, its negation. Solvers of one program number atoms alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// Before `shared`, so that it is dropped first.
    control: Control,
    shared: Pinned,
    program: Program,
    ground: Arc<Ground>,
    conflicts: Option<u32>,
}

// SAFETY: a control has no tie to a thread, and nothing else points at it or at `shared`.
unsafe impl Send for Solver {}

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
    /// Grounds `program` unless that has been done; any message from the grounder is an error.
    /// `options` are the solving options of clingo's command line. All models are enumerated.
    pub fn new(program: &Program, options: &[&str]) -> Result<Self, SolverError> {
        // clingo fills some global tables on first use, without a lock.
        static FIRST_USE: OnceLock<Result<Outcome, SolverError>> = OnceLock::new();
        let first_use = || {
            let program =
                Program::default().with("", "{ a; b }. c :- d. d :- c. d :- a. :~ c. [1]");
            let query = Query { conflicts: Some(9), ..Query::default() };
            let mut solver = Self::empty(&program, &[])?;
            solver.load(symbol_table::exclusive)?;
            solver.solve(&query, |_| ControlFlow::Continue(()))
        };
        FIRST_USE.get_or_init(first_use).clone()?;
        let mut solver = Self::empty(program, options)?;
        solver.load(symbol_table::shared)?;
        Ok(solver)
    }

    fn empty(program: &Program, options: &[&str]) -> Result<Self, SolverError> {
        let (ground, shared) = (program.ground()?, Pinned::new());
        let options = [&["--models=0"], options].concat();
        let control =
            unsafe { Control::new(&options, None, ptr::null_mut(), &symbol_table::exclusive()) }?;
        let (decider, data) = (callbacks::decider(), shared.data());
        check(unsafe {
            sys::clingo_control_register_propagator(control.0, &decider, data, false)
        })?;
        // Cleaning up between solves would only cost time.
        check(unsafe { sys::clingo_control_set_enable_cleanup(control.0, false) })?;
        Ok(Self { control, shared, program: program.clone(), ground, conflicts: None })
    }

    fn load<Guard>(&mut self, lock: fn() -> Guard) -> Result<(), SolverError> {
        let ground = Arc::clone(&self.ground);
        self.extend(lock, |backend| unsafe { ground.statements.replay(backend) })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The ground atoms of the predicate `name/arity`, sorted.
    pub fn atoms(&self, name: &str, arity: u32) -> Result<Vec<(Term, Literal)>, SolverError> {
        let atoms = self.ground.atoms.get(&format!("{name}/{arity}")).into_iter().flatten();
        let found = atoms.map(|(symbol, literal)| Ok((symbol.term()?, *literal)));
        let mut found = found.collect::<Result<Vec<_>, SolverError>>()?;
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
        self.extend(symbol_table::shared, |backend| {
            check(unsafe {
                sys::clingo_backend_minimize(backend, 0, weighted.as_ptr(), weighted.len())
            })
        })
    }

    /// From now on, rules out models in which all of `together` hold.
    pub fn forbid(&mut self, together: &[Literal]) -> Result<(), SolverError> {
        let (body, size) = (together.as_ptr().cast(), together.len());
        self.extend(symbol_table::shared, |backend| {
            check(unsafe { sys::clingo_backend_rule(backend, false, ptr::null(), 0, body, size) })
        })
    }

    /// Beginning and ending a backend ground the control's own program, which is empty. That makes
    /// the same few symbols each time, so only the first use needs the exclusive `lock`.
    fn extend<Guard>(
        &mut self,
        lock: fn() -> Guard,
        add: impl FnOnce(*mut sys::clingo_backend_t) -> Result<(), SolverError>,
    ) -> Result<(), SolverError> {
        let backend = unsafe { output(|out| sys::clingo_control_backend(self.control.0, out)) }?;
        let locked = |call: unsafe extern "C" fn(_) -> bool| {
            let _guard = lock();
            check(unsafe { call(backend) })
        };
        locked(sys::clingo_backend_begin)?;
        add(backend).and(locked(sys::clingo_backend_end))
    }

    /// Sets one of clingo's options between solves, such as `solve.opt_mode`.
    pub fn configure(&mut self, key: &str, value: &str) -> Result<(), SolverError> {
        let (key, value) = (c_string(key), c_string(value));
        unsafe {
            let options = output(|out| sys::clingo_control_configuration(self.control.0, out))?;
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
                    self.control.0,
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
            if on_model(&Model { raw, shared: self.shared.get(), ground: &self.ground }).is_break()
            {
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
        query.prefer.clone_into(&mut self.shared.get().preferred.borrow_mut());
        Ok(())
    }
}
