//! Sharing a file between threads in bands, whose results are committed in order.
//!
//! Where a band starts is a guess: that every row before it is clean and as long as the first. The guess
//! is proved when the bands before it are committed. At the first band that is not as guessed, the rest
//! are dropped, and the one reader that can explain a fault takes over from there.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::Options;
use crate::scan::SLACK;
use crate::text::{Lines, Taken, read_fully_at, take_clean_rows};
use crate::{ReadAt, Result};

/// Memory bandwidth is used up by this many.
const MOST_THREADS: usize = 8;
/// Fewer bands do not pay for starting a thread.
const LEAST_BANDS: u64 = 8;
/// Fewer rows a band do not pay for the two that each reads twice.
const LEAST_ROWS: usize = 8;
/// A turn comes within microseconds, much sooner than a sleeping thread wakes.
const SPINS: u32 = 2_000;

/// Decides when to try bands, and after a failure waits before it tries again.
pub(super) struct Planner {
    threads: usize,
    band_bytes: usize,
    not_before: u64,
}

/// The guess about the rows ahead.
pub(super) struct Plan<'a> {
    file: &'a dyn ReadAt,
    offset: u64,
    /// The bytes in a row, its end included.
    stride: usize,
    rows: usize,
    bands: u64,
    threads: usize,
}

impl Planner {
    pub(super) fn new(options: &Options) -> Self {
        Self { threads: options.threads.min(MOST_THREADS), band_bytes: options.band_bytes, not_before: 0 }
    }

    /// A plan for up to `rows_left` rows of `row_len` bytes, if threads would help.
    #[inline]
    pub(super) fn plan<'a>(
        &mut self,
        lines: &mut Lines<'a>,
        row_len: usize,
        rows_left: u64,
    ) -> Result<Option<Plan<'a>>> {
        let least = LEAST_BANDS * self.band_bytes as u64;
        if self.threads < 2
            || rows_left.saturating_mul(row_len as u64 + 1) < least
            || row_len > 4 * self.band_bytes
        {
            return Ok(None);
        }
        let Some((file, offset)) = lines.position().filter(|&(_, offset)| offset >= self.not_before) else {
            return Ok(None);
        };
        self.not_before = offset + 2 * least;
        let stride = take_clean_rows(lines.peek_with_slack(row_len + 3)?, row_len, 1, |_| true).bytes;
        if stride == 0 || !read_fully_at(file, &mut [0], offset + least) {
            return Ok(None);
        }
        let rows = (self.band_bytes / stride).max(LEAST_ROWS);
        // Bands read ahead by two rows and a byte, which must be this grid's.
        let bands = rows_left.saturating_sub(3) / rows as u64;
        Ok(Some(Plan { file, offset, stride, rows, bands, threads: self.threads }))
    }
}

impl Plan<'_> {
    /// What a band takes if it is as guessed.
    pub(super) fn band(&self) -> Taken {
        Taken { rows: self.rows as u64, bytes: self.rows * self.stride }
    }

    /// Runs the bands, moves `lines` past those committed, and returns their rows. `work` gets the text of
    /// a band and `ahead` rows more, and says whether it was as guessed.
    pub(super) fn run<S>(
        &self,
        lines: &mut Lines<'_>,
        ahead: usize,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &[u8]) -> bool + Sync,
        commit: impl FnMut(&mut S) -> Result<()> + Send,
    ) -> Result<u64> {
        let (len, commit) = ((self.rows + ahead) * self.stride + 1, Mutex::new((commit, Ok(()))));
        let turns = Turns::default();
        in_threads(self.threads, || {
            let (mut state, mut text) = (state(), vec![0; len + SLACK]);
            while let Some(band) = turns.claim().filter(|&band| band < self.bands) {
                let offset = self.offset + band * self.band().bytes as u64;
                let as_guessed =
                    read_fully_at(self.file, &mut text[..len], offset) && work(&mut state, &text);
                turns.take(band, || {
                    let (commit, outcome) = &mut *commit.lock().unwrap_or_else(PoisonError::into_inner);
                    as_guessed && {
                        *outcome = commit(&mut state);
                        outcome.is_ok()
                    }
                });
            }
        });
        commit.into_inner().unwrap_or_else(PoisonError::into_inner).1?;
        let rows = turns.taken() * self.rows as u64;
        lines.jump(rows, rows * self.stride as u64);
        Ok(rows)
    }
}

/// Runs `work` on this thread and on as many others as the system will start.
pub(super) fn in_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..threads {
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

/// Numbered jobs that threads claim freely and finish in order.
#[derive(Default)]
pub(super) struct Turns {
    claimed: AtomicU64,
    /// The turns taken, with `STOPPED` set once one has failed.
    state: AtomicU64,
    sleepers: Mutex<usize>,
    changed: Condvar,
}

const STOPPED: u64 = 1 << 63;

impl Turns {
    pub(super) fn claim(&self) -> Option<u64> {
        (self.state.load(Ordering::Acquire) < STOPPED).then(|| self.claimed.fetch_add(1, Ordering::Relaxed))
    }

    /// Runs `finish` once every earlier job has, unless one failed. If it fails too, no later job runs.
    pub(super) fn take(&self, job: u64, finish: impl FnOnce() -> bool) {
        let is_early = || self.state.load(Ordering::Acquire) < job;
        (0..SPINS).take_while(|_| is_early()).for_each(|_| std::hint::spin_loop());
        let lock = || self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
        if is_early() {
            let mut sleepers = lock();
            *sleepers += 1;
            *self.changed.wait_while(sleepers, |_| is_early()).unwrap_or_else(PoisonError::into_inner) -= 1;
        }
        if self.state.load(Ordering::Acquire) == job {
            self.state.store(if finish() { job + 1 } else { job | STOPPED }, Ordering::Release);
            if *lock() > 0 {
                self.changed.notify_all();
            }
        }
    }

    /// How many jobs finished well.
    pub(super) fn taken(&self) -> u64 {
        self.state.load(Ordering::Acquire) & !STOPPED
    }
}
