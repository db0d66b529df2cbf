//! Takes a puzzle through the stages of counting.
//!
//! Cells that are certain cost nothing once they are marked, and they cut wide components apart. Deduction
//! finds most of them. Before a component that looks costly, search is given a short time to find the rest,
//! or to show that nothing fits: both are far easier than counting.

use std::borrow::Cow;
use std::cell::Cell;

use num_bigint::BigUint;

use super::floats::FloatPaths;
use super::paths::Paths;
use super::total::{self, Shares, Undecided};
use super::weight::{Series, Weight, Wide};
use crate::budget::Meter;
use crate::logic::{Logic, Source};
use crate::search::diagram::{Diagram, Frontier, narrow_order};
use crate::{Budget, Error, Grid, Level, Marks, Puzzle, Result};

/// The bound on a component's states above which search comes first, and the work that search may do.
const WORTH_A_SEARCH: f64 = 3e7;
const SEARCH_CHECKS: u64 = 4000;
/// For the propagator, and the frontier's table or later the answer.
const BYTES_PER_SITE: usize = 22;

/// A puzzle made ready for counting.
pub(super) struct Position {
    logic: Logic,
    diagrams: Vec<Diagram>,
    rest: Undecided,
    has_total: bool,
}

impl Position {
    /// The position and the meter that holds its memory, or `None` if it shows already that no layout fits.
    pub(super) fn new<'a>(puzzle: &Puzzle, budget: &Budget<'a>) -> Result<Option<(Self, Meter<'a>)>> {
        let (mut puzzle, mut searched) = (Cow::Borrowed(puzzle), false);
        'afresh: loop {
            let mut meter = Meter::new(budget);
            meter.hold(Logic::bytes(puzzle.rows(), puzzle.cols(), BYTES_PER_SITE))?;
            let Ok(mut logic) = Logic::new(&puzzle) else { return Ok(None) };
            if logic.propagate(Level::Advanced, budget)?.is_some() {
                return Ok(None);
            }
            let (mut frontier, mut diagrams) = (Frontier::new(&logic), Vec::new());
            while let Some(component) = frontier.next_component(&mut meter)? {
                let (order, states) = narrow_order(component, usize::MAX, &mut meter)?;
                if states > WORTH_A_SEARCH && !std::mem::replace(&mut searched, true) {
                    drop((frontier, diagrams));
                    match forced_soon(&puzzle, budget) {
                        Ok(marks) => puzzle = Cow::Owned(puzzle.into_owned().with_marks(marks)?),
                        Err(Error::Impossible(_)) => return Ok(None),
                        Err(_) => budget.check()?,
                    }
                    continue 'afresh;
                }
                let Some(diagram) = Diagram::new(component, &order, usize::MAX, &mut meter)? else {
                    return Ok(None);
                };
                diagrams.push(diagram);
            }
            let cells = logic.open_count(Source::Total);
            let free = cells - diagrams.iter().map(Diagram::cells).sum::<usize>();
            let rest = Undecided { filled: logic.need(Source::Total).max(0) as usize, free, cells };
            return Ok(Some((Self { logic, diagrams, rest, has_total: puzzle.total().is_some() }, meter)));
        }
    }

    pub(super) fn layouts(&self, meter: &mut Meter) -> Result<BigUint> {
        let count = |diagram| Ok(Paths::count(diagram, self.has_total, false, meter)?.layouts);
        let parts: Vec<Series<BigUint>> = self.diagrams.iter().map(count).collect::<Result<_>>()?;
        if self.has_total {
            return total::layouts(&parts, self.rest, meter);
        }
        // Without a total every layout counts as filling nothing, and each free cell doubles them.
        let frontier = Undecided { filled: 0, free: 0, cells: self.rest.cells - self.rest.free };
        Ok(total::layouts(&parts, frontier, meter)? << self.rest.free)
    }

    /// `None` if the total cannot be met.
    pub(super) fn chances(&self, meter: &mut Meter) -> Result<Option<Grid<f64>>> {
        let count = |diagram| FloatPaths::count(diagram, self.has_total, meter);
        let paths: Vec<FloatPaths> = self.diagrams.iter().map(count).collect::<Result<_>>()?;
        let shares = if self.has_total {
            total::share(&paths.iter().map(FloatPaths::layouts).collect::<Vec<_>>(), self.rest, meter)?
        } else {
            Some(Shares { outside: vec![vec![Wide::of(1)]; paths.len()], free_chance: 0.5 })
        };
        let Some(Shares { outside, free_chance }) = shares else { return Ok(None) };
        let mut grid = self.logic.marks().map(|mark| mark.map_or(free_chance, f64::from));
        for ((diagram, paths), outside) in self.diagrams.iter().zip(paths).zip(outside) {
            paths.chances(diagram, outside, meter, |step, chance| {
                step.sites.iter().for_each(|&site| grid[self.logic.cell_pos(site as usize)] = chance);
            })?;
        }
        Ok(Some(grid))
    }
}

/// The forced cells, if search finds them soon.
fn forced_soon(puzzle: &Puzzle, budget: &Budget) -> Result<Marks> {
    let checks = Cell::new(SEARCH_CHECKS + puzzle.marks().cells().len() as u64 / 32);
    budget.quiet().rationed(&checks, |budget| crate::forced(puzzle, budget))
}
