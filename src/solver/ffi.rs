//! The conventions of clingo's C interface.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

use super::SolverError;

/// Turns a call's status into a result.
pub fn check(succeeded: bool) -> Result<(), SolverError> {
    if succeeded {
        return Ok(());
    }
    // SAFETY: clingo keeps the last error of this thread until its next call.
    let message = unsafe { text(clingo_sys::clingo_error_message()) }.to_owned();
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

/// A C string ends at a NUL, so one in the text becomes a character that clingo refuses.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{1}")).expect("no NUL is left")
}
