//! The statements of a ground program: recorded from the grounder, and replayed to solvers.

use std::ffi::{c_int, c_uint, c_void};

use clingo_sys as sys;
use serde::{Deserialize, Serialize};

use super::ffi::{check, output, slice};
use super::{Literal, MAX_GROUND_RULES, SolverError, Term};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Kind {
    Rule { choice: bool },
    WeightRule { choice: bool, bound: i32 },
    Minimize { priority: i32 },
    External { value: i32 },
    Heuristic { modifier: i32, bias: i32, priority: u32 },
    Edge { from: i32, to: i32 },
    Project,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Statements {
    /// Each statement, with how many of `atoms` and of `bodies` are its own.
    list: Vec<(Kind, u32, u32)>,
    atoms: Vec<sys::clingo_atom_t>,
    /// Literals; in a weight rule or a weak constraint, each is followed by its weight.
    bodies: Vec<i32>,
    last_atom: sys::clingo_atom_t,
}

/// What [`observer`] fills.
#[derive(Default)]
pub struct Recording {
    pub statements: Statements,
    /// What `#show` selects, each where all of its literals hold.
    pub shown: Vec<(Term, Vec<Literal>)>,
    pub rules: usize,
}

impl Statements {
    fn push(&mut self, kind: Kind, atoms: &[u32], body: &[i32]) {
        let is_weighted = matches!(kind, Kind::WeightRule { .. } | Kind::Minimize { .. });
        let literals = body.iter().step_by(1 + usize::from(is_weighted));
        let mentioned = literals.map(|literal| literal.unsigned_abs()).chain(atoms.iter().copied());
        self.last_atom = mentioned.fold(self.last_atom, u32::max);
        self.list.push((kind, atoms.len() as u32, body.len() as u32));
        self.atoms.extend(atoms);
        self.bodies.extend(body);
    }

    /// # Safety
    /// `backend` must have been begun, on a control that has no atoms yet.
    pub unsafe fn replay(&self, backend: *mut sys::clingo_backend_t) -> Result<(), SolverError> {
        // SAFETY, for both blocks: the backend is open, and slices are passed with their lengths.
        for _ in 0..self.last_atom {
            unsafe {
                output(|out| sys::clingo_backend_add_atom(backend, std::ptr::null_mut(), out))
            }?;
        }
        let (mut atoms, mut bodies) = (&self.atoms[..], &self.bodies[..]);
        for &(kind, heads, size) in &self.list {
            let (heads, size) = (heads as usize, size as usize);
            let (head, body) = (atoms[..heads].as_ptr(), bodies[..size].as_ptr());
            check(unsafe {
                match kind {
                    Kind::Rule { choice } => {
                        sys::clingo_backend_rule(backend, choice, head, heads, body, size)
                    }
                    Kind::WeightRule { choice, bound } => {
                        let (body, size) = (body.cast(), size / 2);
                        sys::clingo_backend_weight_rule(
                            backend, choice, head, heads, bound, body, size,
                        )
                    }
                    Kind::Minimize { priority } => {
                        sys::clingo_backend_minimize(backend, priority, body.cast(), size / 2)
                    }
                    Kind::External { value } => {
                        sys::clingo_backend_external(backend, atoms[0], value)
                    }
                    Kind::Heuristic { modifier, bias, priority } => sys::clingo_backend_heuristic(
                        backend, atoms[0], modifier, bias, priority, body, size,
                    ),
                    Kind::Edge { from, to } => {
                        sys::clingo_backend_acyc_edge(backend, from, to, body, size)
                    }
                    Kind::Project => sys::clingo_backend_project(backend, head, heads),
                }
            })?;
            (atoms, bodies) = (&atoms[heads..], &bodies[size..]);
        }
        Ok(())
    }
}

type Data = *mut c_void;
type Weighted = *const sys::clingo_weighted_literal_t;

/// Callbacks whose data must be a [`Recording`]. They stop the grounder at [`MAX_GROUND_RULES`].
pub fn observer() -> sys::clingo_ground_program_observer_t {
    sys::clingo_ground_program_observer_t {
        rule: Some(rule),
        weight_rule: Some(weight_rule),
        minimize: Some(minimize),
        external: Some(external),
        heuristic: Some(heuristic),
        acyc_edge: Some(edge),
        project: Some(project),
        output_atom: Some(show_atom),
        output_term: Some(show_term),
        // SAFETY: every field is an optional function, and zero is `None`.
        ..unsafe { std::mem::zeroed() }
    }
}

// SAFETY, for all that follows: clingo passes arrays with their lengths, and our `data` unchanged.
// A weighted literal is two 32-bit integers.
unsafe fn record(data: Data, kind: Kind, atoms: &[u32], body: &[i32]) -> bool {
    let recording = unsafe { &mut *data.cast::<Recording>() };
    recording.statements.push(kind, atoms, body);
    recording.rules += atoms.len().max(1);
    if recording.rules > MAX_GROUND_RULES {
        let runtime = sys::clingo_error_e_clingo_error_runtime as _;
        unsafe { sys::clingo_set_error(runtime, c"too many ground rules".as_ptr()) };
    }
    recording.rules <= MAX_GROUND_RULES
}

unsafe extern "C" fn rule(
    choice: bool,
    head: *const u32,
    heads: usize,
    body: *const i32,
    size: usize,
    data: Data,
) -> bool {
    unsafe { record(data, Kind::Rule { choice }, slice(head, heads), slice(body, size)) }
}

unsafe extern "C" fn weight_rule(
    choice: bool,
    head: *const u32,
    heads: usize,
    bound: i32,
    body: Weighted,
    size: usize,
    data: Data,
) -> bool {
    let kind = Kind::WeightRule { choice, bound };
    unsafe { record(data, kind, slice(head, heads), slice(body.cast(), 2 * size)) }
}

unsafe extern "C" fn minimize(priority: i32, body: Weighted, size: usize, data: Data) -> bool {
    unsafe { record(data, Kind::Minimize { priority }, &[], slice(body.cast(), 2 * size)) }
}

unsafe extern "C" fn external(atom: u32, value: c_int, data: Data) -> bool {
    unsafe { record(data, Kind::External { value }, &[atom], &[]) }
}

unsafe extern "C" fn heuristic(
    atom: u32,
    modifier: c_int,
    bias: c_int,
    priority: c_uint,
    body: *const i32,
    size: usize,
    data: Data,
) -> bool {
    let kind = Kind::Heuristic { modifier, bias, priority };
    unsafe { record(data, kind, &[atom], slice(body, size)) }
}

unsafe extern "C" fn edge(
    from: c_int,
    to: c_int,
    body: *const i32,
    size: usize,
    data: Data,
) -> bool {
    unsafe { record(data, Kind::Edge { from, to }, &[], slice(body, size)) }
}

unsafe extern "C" fn project(atoms: *const u32, count: usize, data: Data) -> bool {
    unsafe { record(data, Kind::Project, slice(atoms, count), &[]) }
}

/// The atom of a fact is zero.
unsafe extern "C" fn show_atom(symbol: sys::clingo_symbol_t, atom: u32, data: Data) -> bool {
    unsafe { show_term(symbol, &atom.cast_signed(), usize::from(atom != 0), data) }
}

unsafe extern "C" fn show_term(
    symbol: sys::clingo_symbol_t,
    condition: *const i32,
    size: usize,
    data: Data,
) -> bool {
    let condition = unsafe { slice(condition.cast(), size) }.to_vec();
    unsafe { &mut *data.cast::<Recording>() }.shown.push((Term(symbol), condition));
    true
}
