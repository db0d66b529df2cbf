//! The library's pool, for a batch whose work stops once its end is not wanted.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::status::Result;

static ABANDONED: AtomicBool = AtomicBool::new(false);

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the batch has ended early, so that work still under way is wasted.
pub(crate) fn is_abandoned() -> bool {
    ABANDONED.load(Ordering::Relaxed)
}

/// As [`ninefold::in_order`], until `deliver` fails or returns false.
pub(crate) fn in_order<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Done + Sync,
    is_bulky: impl Fn(&Done) -> bool + Sync,
    mut deliver: impl FnMut(Done) -> Result<bool>,
) -> Result<()> {
    let ending = ninefold::in_order(jobs, threads, work, is_bulky, |done| match deliver(done) {
        Ok(true) => ControlFlow::Continue(()),
        ending => {
            ABANDONED.store(true, Ordering::Relaxed);
            ControlFlow::Break(ending)
        }
    });
    ending.transpose().map(drop)
}
