//! What JavaScript calls. It writes an order where `reserve` says, and reads the reply where `answer` says.
//! The one buffer is Rust's own and JavaScript touches it only between calls, so no pointer is followed here.

#![allow(unsafe_code, reason = "naming an export or an import counts as unsafe; there is no unsafe block")]

use std::cell::RefCell;

use ninefold::Budget;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn progress(share: f64);
    safe fn is_late() -> u32;
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Replaces the order in the buffer with its reply. A limit of 0 is the library's own.
pub fn serve(mebibytes: usize, answer: impl FnOnce(&[u8], &Budget) -> Vec<u8>) -> *const u8 {
    let (report, stop) = (|share| progress(share), || is_late() != 0);
    let budget = Budget::default().with_progress(&report).with_stop(&stop);
    let budget = if mebibytes == 0 { budget } else { budget.with_memory(mebibytes.saturating_mul(1 << 20)) };
    BUFFER.set(answer(&BUFFER.take(), &budget));
    BUFFER.with_borrow(Vec::as_ptr)
}

/// Exports `answer`, for one session of this type.
#[macro_export]
macro_rules! module {
    ($session:ty) => {
        #[allow(unsafe_code, reason = "naming an export counts as unsafe")]
        #[unsafe(no_mangle)]
        extern "C" fn answer(mebibytes: usize) -> *const u8 {
            thread_local! {
                static SESSION: std::cell::RefCell<$session> = Default::default();
            }
            $crate::abi::serve(mebibytes, |order, budget| {
                SESSION.with_borrow_mut(|session| session.answer(order, budget))
            })
        }
    };
}
