//! Ground terms.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use clingo_sys as sys;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ffi::{c_string, output, slice, text};
use super::{SolverError, symbol_table};

/// The terms that a thread has made, so that making them again takes no lock.
#[derive(Default)]
struct Known {
    strings: FxHashMap<&'static str, Term>,
    functions: FxHashMap<(&'static str, &'static [Term]), Term>,
    parsed: FxHashMap<Box<str>, Term>,
}

thread_local! {
    static KNOWN: RefCell<Known> = RefCell::default();
}

/// A ground term such as `3`, `"text"` or `train(worker,2)`. It prints as clingo reads it.
///
/// clingo interns terms for the life of the process, so they are cheap to copy, compare and send.
/// Their hashes differ between processes: sort them where order matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Term(pub(super) sys::clingo_symbol_t);

// SAFETY, for every block below: a `Term` only ever holds a symbol that clingo made, symbols are
// never freed, and clingo reports an accessor used on the wrong kind of symbol as an error.
impl Term {
    pub fn number(value: i32) -> Self {
        let mut symbol = 0;
        unsafe { sys::clingo_symbol_create_number(value, &mut symbol) };
        Self(symbol)
    }

    /// A quoted string: the way to put a user's text into a program.
    pub fn string(value: &str) -> Self {
        KNOWN.with_borrow_mut(|Known { strings, .. }| {
            strings.get(value).copied().unwrap_or_else(|| {
                let value = c_string(value);
                let term = unsafe {
                    Self::make(|out| sys::clingo_symbol_create_string(value.as_ptr(), out))
                };
                let term = term.expect("there is memory for a term");
                strings.extend(term.as_string().map(|text| (text, term)));
                term
            })
        })
    }

    /// `name(arguments)`; a constant if there are none, a tuple if `name` is empty.
    pub fn function(name: &str, arguments: &[Term]) -> Self {
        KNOWN.with_borrow_mut(|Known { functions, .. }| {
            let known: &FxHashMap<(&str, &[Term]), Term> = functions;
            known.get(&(name, arguments)).copied().unwrap_or_else(|| {
                let name = c_string(name);
                let (first, count) = (arguments.as_ptr().cast(), arguments.len());
                let term = unsafe {
                    Self::make(|out| {
                        sys::clingo_symbol_create_function(name.as_ptr(), first, count, true, out)
                    })
                };
                let term = term.expect("there is memory for a term");
                functions.insert((term.name(), term.arguments()), term);
                term
            })
        })
    }

    /// # Safety
    /// `create` must write a symbol whenever it returns true.
    unsafe fn make(
        create: impl FnOnce(*mut sys::clingo_symbol_t) -> bool,
    ) -> Result<Self, SolverError> {
        let _lock = symbol_table::exclusive();
        unsafe { output(create) }.map(Self)
    }

    pub fn constant(name: &str) -> Self {
        Self::function(name, &[])
    }

    fn is(self, kind: sys::clingo_symbol_type_e) -> bool {
        unsafe { sys::clingo_symbol_type(self.0) as sys::clingo_symbol_type_e == kind }
    }

    pub fn as_number(self) -> Option<i32> {
        self.is(sys::clingo_symbol_type_e_clingo_symbol_type_number)
            .then(|| unsafe { output(|out| sys::clingo_symbol_number(self.0, out)) }.ok())?
    }

    pub fn as_string(self) -> Option<&'static str> {
        self.is(sys::clingo_symbol_type_e_clingo_symbol_type_string).then(|| unsafe {
            output(|out| sys::clingo_symbol_string(self.0, out)).ok().map(|start| text(start))
        })?
    }

    /// The name of a function or constant, and `""` for any other term.
    pub fn name(self) -> &'static str {
        if !self.is(sys::clingo_symbol_type_e_clingo_symbol_type_function) {
            return "";
        }
        unsafe { output(|out| sys::clingo_symbol_name(self.0, out)).map_or("", |name| text(name)) }
    }

    /// The arguments of a function or tuple, and none for any other term.
    pub fn arguments(self) -> &'static [Term] {
        let (mut first, mut count) = (std::ptr::null(), 0);
        if self.is(sys::clingo_symbol_type_e_clingo_symbol_type_function) {
            unsafe { sys::clingo_symbol_arguments(self.0, &mut first, &mut count) };
        }
        unsafe { slice(first.cast(), count) }
    }
}

impl Ord for Term {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            Ordering::Equal
        } else if unsafe { sys::clingo_symbol_is_less_than(self.0, other.0) } {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = unsafe { output(|out| sys::clingo_symbol_to_string_size(self.0, out)) };
        let mut buffer = vec![0; size.map_err(|_| fmt::Error)?];
        unsafe { sys::clingo_symbol_to_string(self.0, buffer.as_mut_ptr(), buffer.len()) };
        f.pad(unsafe { text(buffer.as_ptr()) })
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Term {
    type Err = SolverError;

    fn from_str(written: &str) -> Result<Self, SolverError> {
        if let Some(term) = KNOWN.with_borrow(|known| known.parsed.get(written).copied()) {
            return Ok(term);
        }
        let (text, no_data) = (c_string(written), std::ptr::null_mut());
        let term = unsafe {
            Self::make(|out| sys::clingo_parse_term(text.as_ptr(), None, no_data, 0, out))
        }?;
        KNOWN.with_borrow_mut(|known| known.parsed.insert(written.into(), term));
        Ok(term)
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
