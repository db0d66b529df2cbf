//! Sharing a file between threads in bands, whose results are committed in order.
//!
//! Where a band starts is a guess: such as that every row before it is clean and as long as the first. The guess
//! is proved when the bands before it are committed. At the first band that is not as guessed, the rest
//! are dropped, and the one reader that can explain a fault takes over from there.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Options;
use super::turns::Turns;
use crate::base::Result;
use crate::contest::pool::side_by_side;
use crate::engine::scan::SLACK;
use crate::io::ReadAt;
use crate::io::text::{Lines, Taken, read_fully_at};

/// Memory bandwidth is used up by this many.
const MOST_THREADS: usize = 8;
/// Fewer bands do not pay for starting a thread.
const LEAST_BANDS: u64 = 8;
/// Fewer rows a band do not pay for the two that each reads twice.
const LEAST_ROWS: usize = 8;
/// A line that is longer than two rows by this much is no guide to the lines after it.
const MOST_PADDING: usize = 64;

/// Decides when to try bands, and after a failure waits before it tries again.
pub(super) struct Planner {
    threads: usize,
    band_bytes: usize,
    not_before: u64,
}

/// The input ahead, cut every `step` bytes.
pub(super) struct Bands<'a> {
    file: &'a dyn ReadAt,
    offset: u64,
    pub(super) step: usize,
    count: u64,
    threads: usize,
}

/// Bands of whole rows, all guessed to be as long as the first.
pub(super) struct RowBands<'a> {
    bands: Bands<'a>,
    /// What a band takes if it is as guessed.
    pub(super) each: Taken,
    /// The bytes of one row, with its padding and its line end.
    pub(super) stride: usize,
}

impl Planner {
    pub(super) fn new(options: &Options) -> Self {
        Self { threads: options.threads.min(MOST_THREADS), band_bytes: options.band_bytes, not_before: 0 }
    }

    /// The rest of the input in bands, if threads would help.
    #[inline]
    pub(super) fn bands<'a>(&mut self, lines: &Lines<'a>) -> Option<Bands<'a>> {
        let (file, offset) =
            lines.position().filter(|&(_, offset)| self.threads > 1 && offset >= self.not_before)?;
        let least = LEAST_BANDS * self.band_bytes as u64;
        self.not_before = offset + least;
        let bands = Bands { file, offset, step: self.band_bytes, count: u64::MAX, threads: self.threads };
        read_fully_at(file, &mut [0], offset + least).then_some(bands)
    }

    /// Up to `rows_left` rows of `row_len` bytes in bands, if threads would help.
    #[inline]
    pub(super) fn rows<'a>(
        &mut self,
        lines: &mut Lines<'a>,
        row_len: usize,
        rows_left: u64,
    ) -> Result<Option<RowBands<'a>>> {
        let is_long = rows_left.saturating_mul(row_len as u64 + 1) >= LEAST_BANDS * self.band_bytes as u64;
        let Some(bands) = (is_long && row_len <= 4 * self.band_bytes).then(|| self.bands(lines)).flatten()
        else {
            return Ok(None);
        };
        let stride = lines.ahead(0, 0)?.map_or(0, |(_, whole)| whole);
        if !(row_len + 1..=2 * row_len + MOST_PADDING).contains(&stride) {
            return Ok(None);
        }
        let rows = (self.band_bytes / stride).max(LEAST_ROWS);
        let each = Taken { rows: rows as u64, bytes: rows * stride };
        // Bands read ahead by two rows and a byte, which must be this grid's.
        let count = rows_left.saturating_sub(3) / each.rows;
        Ok(Some(RowBands { bands: Bands { step: each.bytes, count, ..bands }, each, stride }))
    }
}

impl Bands<'_> {
    /// Runs the bands, and returns how many were committed. `work` gets a band's number and, if they could
    /// be read, its bytes and `ahead` more; it says whether the band was as guessed.
    pub(super) fn run<S>(
        &self,
        ahead: usize,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64, Option<&[u8]>) -> bool + Sync,
        commit: impl FnMut(&mut S) -> Result<()> + Send,
    ) -> Result<u64> {
        let (len, claimed, turns) = (self.step + ahead, AtomicU64::new(0), Turns::new((commit, Ok(()))));
        let worker = || {
            let (mut state, mut text) = (state(), vec![0; len + SLACK]);
            let claim = || Some(claimed.fetch_add(1, Ordering::Relaxed)).filter(|&band| band < self.count);
            while let Some(band) = claim() {
                let is_read =
                    read_fully_at(self.file, &mut text[..len], self.offset + band * self.step as u64);
                let as_guessed = work(&mut state, band, is_read.then_some(&text));
                let committed = turns.take(band, |(commit, outcome)| {
                    *outcome = as_guessed.then(|| commit(&mut state))?;
                    outcome.as_ref().ok().copied()
                });
                if committed.is_none() {
                    break;
                }
            }
        };
        side_by_side(self.threads, &worker);
        let (committed, (_, outcome)) = turns.end();
        outcome.map(|()| committed)
    }
}

impl RowBands<'_> {
    /// As [`Bands::run`], with `ahead` in rows. Moves `lines` past the rows committed, and returns them.
    pub(super) fn run<S>(
        &self,
        lines: &mut Lines<'_>,
        ahead: usize,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &[u8]) -> bool + Sync,
        commit: impl FnMut(&mut S) -> Result<()> + Send,
    ) -> Result<u64> {
        let ahead = ahead * self.stride + 1;
        let bands = self.bands.run(
            ahead,
            state,
            |state, _, text| text.is_some_and(|text| work(state, text)),
            commit,
        )?;
        lines.jump(bands * self.each.rows, bands * self.each.bytes as u64);
        Ok(bands * self.each.rows)
    }
}
