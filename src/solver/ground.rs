//! Grounding a program, once for all its solvers.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};
use std::ptr;

use clingo_sys as sys;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ffi::{Control, c_string, check, output, text};
use super::statements::{Recording, Statements, observer};
use super::symbol_table::Exclusive;
use super::{Literal, MAX_GROUND_RULES, SolverError, Term};

/// A ground program. It is plain data, so it can come from another process.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ground {
    pub statements: Statements,
    /// The atoms of each predicate, under `name/arity`.
    pub atoms: BTreeMap<String, Vec<(Symbol, Literal)>>,
    /// What `#show` selects, each where all of its literals hold.
    pub shown: Vec<(Symbol, Vec<Literal>)>,
}

/// A term from another process stays text until it is needed, since clingo never frees a term.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Symbol {
    Written(Box<str>),
    Made(Term),
}

impl Symbol {
    pub fn term(&self) -> Result<Term, SolverError> {
        match self {
            Self::Written(text) => text.parse(),
            Self::Made(term) => Ok(*term),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Failure {
    TooLarge,
    /// The grounder's first error or warning.
    Message(String),
}

// SAFETY, for every block below: the control is live, and is freed before the recording and the
// message that its callbacks point at. Slices are passed with their lengths.
impl Ground {
    /// Grounds the texts `parts` together.
    pub fn new(parts: impl Iterator<Item = String>, lock: &Exclusive) -> Result<Self, Failure> {
        let (mut recording, mut message) = (Recording::default(), None::<String>);
        let (recorder, logger) = ((&raw mut recording).cast(), (&raw mut message).cast());
        let run = || unsafe {
            let control = Control::new(&[], Some(keep_first), logger, lock)?;
            check(sys::clingo_control_register_observer(control.0, &observer(), true, recorder))?;
            let base = c"base".as_ptr();
            for part in parts {
                let part = c_string(&part);
                check(sys::clingo_control_add(control.0, base, ptr::null(), 0, part.as_ptr()))?;
            }
            let part = sys::clingo_part_t { name: base, params: ptr::null(), size: 0 };
            check(sys::clingo_control_ground(control.0, &part, 1, None, ptr::null_mut()))?;
            atoms_of(&control)
        };
        let atoms = run();
        let Recording { statements, shown, rules } = recording;
        let is_out_of_memory = atoms.is_err()
            && unsafe { sys::clingo_error_code() }
                == sys::clingo_error_e_clingo_error_bad_alloc as i32;
        if is_out_of_memory || rules > MAX_GROUND_RULES {
            return Err(Failure::TooLarge);
        }
        let atoms = match (message, atoms) {
            (Some(message), _) | (_, Err(SolverError::Clingo { message })) => Err(message),
            (None, atoms) => atoms.map_err(|error| error.to_string()),
        };
        let shown = shown.into_iter().map(|(term, when)| (Symbol::Made(term), when)).collect();
        Ok(Self { statements, atoms: atoms.map_err(Failure::Message)?, shown })
    }
}

fn atoms_of(control: &Control) -> Result<BTreeMap<String, Vec<(Symbol, Literal)>>, SolverError> {
    let mut found = Vec::new();
    unsafe {
        let atoms = output(|out| sys::clingo_control_symbolic_atoms(control.0, out))?;
        let mut at = output(|out| sys::clingo_symbolic_atoms_begin(atoms, ptr::null(), out))?;
        while output(|out| sys::clingo_symbolic_atoms_is_valid(atoms, at, out))? {
            let symbol = output(|out| sys::clingo_symbolic_atoms_symbol(atoms, at, out))?;
            let literal = output(|out| sys::clingo_symbolic_atoms_literal(atoms, at, out))?;
            // Zero marks an atom that the grounder met and then found to be false.
            if literal != 0 && output(|out| sys::clingo_symbol_is_positive(symbol, out))? {
                found.push((Term(symbol), Literal(literal)));
            }
            at = output(|out| sys::clingo_symbolic_atoms_next(atoms, at, out))?;
        }
    }
    // clingo lists the atoms of a predicate together.
    let predicates = found.into_iter().chunk_by(|(atom, _)| (atom.name(), atom.arguments().len()));
    let named = predicates.into_iter().map(|((name, arity), atoms)| {
        let atoms = atoms.map(|(atom, literal)| (Symbol::Made(atom), literal));
        (format!("{name}/{arity}"), atoms.collect())
    });
    Ok(named.collect())
}

unsafe extern "C" fn keep_first(
    _: sys::clingo_warning_t,
    message: *const c_char,
    data: *mut c_void,
) {
    let (first, message) = unsafe { (&mut *data.cast::<Option<String>>(), text(message)) };
    first.get_or_insert_with(|| message.to_owned());
}
