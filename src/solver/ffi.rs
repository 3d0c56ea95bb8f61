//! The conventions of clingo's C interface.

use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::MaybeUninit;

use clingo_sys as sys;

use super::SolverError;
use super::symbol_table::Exclusive;

/// A clingo control, freed when dropped.
pub struct Control(pub *mut sys::clingo_control_t);

impl Control {
    /// `options` are as on clingo's command line.
    ///
    /// # Safety
    /// `data` must be what `logger` expects, and outlive the control.
    pub unsafe fn new(
        options: &[&str],
        logger: sys::clingo_logger_t,
        data: *mut c_void,
        _: &Exclusive,
    ) -> Result<Self, SolverError> {
        let options: Vec<_> = options.iter().map(|option| c_string(option)).collect();
        let arguments: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let (first, count) = (arguments.as_ptr(), arguments.len());
        // SAFETY: the arguments are passed with their number, and clingo copies them.
        unsafe { output(|out| sys::clingo_control_new(first, count, logger, data, 1, out)) }
            .map(Self)
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        // SAFETY: the control is ours, and no solve is open.
        unsafe { sys::clingo_control_free(self.0) };
    }
}

/// Turns a call's status into a result.
pub fn check(succeeded: bool) -> Result<(), SolverError> {
    if succeeded {
        return Ok(());
    }
    // SAFETY: clingo keeps the last error of this thread until its next call.
    let message = unsafe { text(sys::clingo_error_message()) }.to_owned();
    Err(SolverError::Clingo { message })
}

/// The value that a successful `call` writes through its last argument.
///
/// # Safety
/// `call` must write the value whenever it returns true.
pub unsafe fn output<T>(call: impl FnOnce(*mut T) -> bool) -> Result<T, SolverError> {
    let mut value = MaybeUninit::uninit();
    check(call(value.as_mut_ptr()))?;
    // SAFETY: promised by the caller.
    Ok(unsafe { value.assume_init() })
}

/// # Safety
/// `pointer` must be null or a C string that lives for `'a`.
pub unsafe fn text<'a>(pointer: *const c_char) -> &'a str {
    if pointer.is_null() {
        return "";
    }
    // SAFETY: promised by the caller.
    let bytes = unsafe { CStr::from_ptr(pointer) }.to_bytes();
    // A lexer error may quote half of a character.
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// clingo may give a null pointer for an empty array.
///
/// # Safety
/// Unless `count` is zero, `first` must point at that many values that live for `'a`.
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: promised by the caller.
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

/// A C string ends at a NUL, so one in the text becomes a character that clingo refuses.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{1}")).expect("no NUL is left")
}
