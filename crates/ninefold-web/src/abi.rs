//! What the page calls. It writes a request where `reserve` says, and reads the reply where `answer` says.
//! The one buffer is Rust's own and the page touches it only between calls, so no pointer is followed here.

#![allow(unsafe_code, reason = "naming an export or an import counts as unsafe; there is no unsafe block")]

use std::cell::RefCell;

use ninefold::Budget;

use crate::Session;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(share: f64);
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// The budget has no stop signal: the page cancels by ending the worker.
#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    let report = |share| progress(share);
    let budget = Budget::default().with_progress(&report);
    BUFFER.set(SESSION.with_borrow_mut(|session| session.answer(&BUFFER.take(), &budget)).into_bytes());
    BUFFER.with_borrow(Vec::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
