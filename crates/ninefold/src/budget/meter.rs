//! Keeps work within its budget where steps differ in size, and memory is taken piece by piece.

use crate::{Budget, Result};

/// Simple operations between two looks at the stop signal.
const WORK_BETWEEN_CHECKS: usize = 1 << 16;

pub(crate) struct Meter<'a> {
    budget: Budget<'a>,
    held: usize,
    work: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &Budget<'a>) -> Self {
        Self { budget: *budget, held: 0, work: 0 }
    }

    #[inline]
    pub(crate) fn work(&mut self, operations: usize) -> Result<()> {
        self.work += operations;
        if self.work < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.budget.check()
    }

    /// Runs `work`, whose memory is all given back by the time it ends.
    pub(crate) fn briefly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let result = work(self);
        self.held = held;
        result
    }

    /// Whether `bytes` fit beside what is held, with half as much again to spare for the allocator's waste.
    pub(crate) fn fits(&self, bytes: usize) -> Result<()> {
        let all = self.held.saturating_add(bytes);
        self.budget.allow(all.saturating_add(all / 2))
    }

    pub(crate) fn hold(&mut self, bytes: usize) -> Result<()> {
        self.fits(bytes)?;
        self.held += bytes;
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }
}
