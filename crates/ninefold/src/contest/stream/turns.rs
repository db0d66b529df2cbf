//! Numbered jobs that threads claim freely and finish in order.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::contest::pool::lock;

/// A turn comes within microseconds, much sooner than a sleeping thread wakes.
const SPINS: u32 = 2_000;
const STOPPED: u64 = 1 << 63;

/// The jobs share a `T`, which each may change in its turn.
pub(super) struct Turns<T> {
    shared: Mutex<T>,
    /// The turns taken, with `STOPPED` set once one has failed.
    state: AtomicU64,
    sleepers: Mutex<usize>,
    changed: Condvar,
}

impl<T> Turns<T> {
    pub(super) fn new(shared: T) -> Self {
        Self {
            shared: Mutex::new(shared),
            state: AtomicU64::new(0),
            sleepers: Mutex::new(0),
            changed: Condvar::new(),
        }
    }

    /// Runs `finish` once every earlier job has, unless one failed. If it fails too, no later job runs.
    pub(super) fn take<R>(&self, job: u64, finish: impl FnOnce(&mut T) -> Option<R>) -> Option<R> {
        let is_early = || self.state.load(Ordering::Acquire) < job;
        (0..SPINS).take_while(|_| is_early()).for_each(|_| std::hint::spin_loop());
        if is_early() {
            let mut sleepers = lock(&self.sleepers);
            *sleepers += 1;
            *self.changed.wait_while(sleepers, |_| is_early()).unwrap_or_else(PoisonError::into_inner) -= 1;
        }
        if self.state.load(Ordering::Acquire) != job {
            return None;
        }
        let result = finish(&mut lock(&self.shared));
        self.state.store(if result.is_some() { job + 1 } else { job | STOPPED }, Ordering::Release);
        if *lock(&self.sleepers) > 0 {
            self.changed.notify_all();
        }
        result
    }

    /// How many jobs finished well, and what they shared.
    pub(super) fn end(self) -> (u64, T) {
        (self.state.into_inner() & !STOPPED, self.shared.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
