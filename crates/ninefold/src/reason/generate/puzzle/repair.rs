//! Changes a layout until a level's reasoning recovers it from all its clues.
//!
//! Where the reasoning stalls, the undecided cell is flipped that lets it get furthest. That spoils no
//! deduction made so far: one clue leaves none of its cells undecided, and two leave only cells that they
//! share, whose flip changes both alike. Case arguments have no such promise, so the result is checked.

use std::cmp::Reverse;

use super::layouts::{restore_total, unlike_neighbours};
use super::solver::{Goal, Solver};
use crate::base::random::Random;
use crate::base::sort::Sort;
use crate::base::{Budget, Layout, Level, Result};
use crate::engine::logic::{Logic, Site, Source};

/// How often a layout is repaired and checked before it is given up.
const ROUNDS: usize = 16;
/// How many flips are compared at each stall.
const MOST_TRIED: usize = 1024;
/// A flip that decides this many cells is as good as any.
const AMPLE_GAIN: usize = 20_000;

/// Whether `layout` could be made solvable, with its total kept if the goal has one.
pub(super) fn make_solvable(
    goal: Goal,
    layout: &mut Layout,
    random: &mut Random,
    budget: &Budget,
) -> Result<bool> {
    for _ in 0..ROUNDS {
        let mut solver = Solver::closed(goal, layout, budget)?;
        if solver.finishes(budget)? {
            return Ok(true);
        }
        // Only a Mosaic gets here: with all its clues a Minesweeper leaves nothing but buried mines.
        Repairer { logic: solver.logic, layout, level: goal.level() }.repair(budget)?;
        if let Some(total) = goal.total {
            restore_total(layout, total, random);
        }
    }
    Ok(false)
}

struct Repairer<'a> {
    logic: Logic,
    layout: &'a mut Layout,
    level: Level,
}

impl Repairer<'_> {
    fn repair(&mut self, budget: &Budget) -> Result<()> {
        let mut first = 0;
        while let Some(open) = (first..self.logic.sites()).find(|&site| self.logic.cell(site).is_none()) {
            first = open;
            for cell in self.best_flip(first, budget)?.map_or_else(|| self.minority(first), |cell| vec![cell])
            {
                self.flip(cell);
            }
            self.deduce(usize::MAX);
        }
        Ok(())
    }

    /// Of the undecided cells from `first` on, the one whose flip gains most, and then shows least.
    fn best_flip(&mut self, first: Site, budget: &Budget) -> Result<Option<Site>> {
        let logic = &self.logic;
        // Far enough for all of a small picture, and near enough to keep a long strip linear.
        let side = self.layout.rows().min(self.layout.cols());
        let near = (first..logic.sites()).take(4 * side * side + 64);
        let mut cells: Vec<Site> = near.filter(|&site| logic.cell(site).is_none()).take(MOST_TRIED).collect();
        cells.order_by_cached_key(|&cell| Reverse(unlike_neighbours(self.layout, logic.cell_pos(cell))));
        let ample = AMPLE_GAIN.min(logic.open_count(Source::Total));
        let (mut best, mut most) = (None, 0);
        for cell in cells {
            self.flip(cell);
            let decided = self.deduce(ample);
            decided.iter().for_each(|&site| self.logic.set_cell(site, None));
            self.flip(cell);
            if decided.len() > most {
                (best, most) = (Some(cell), decided.len());
            }
            if decided.len() > 256 {
                budget.check()?;
            }
            if most >= ample {
                break;
            }
        }
        budget.check()?;
        Ok(best)
    }

    /// The fewest flips that make the undecided cells of a clue over `cell` all alike.
    fn minority(&self, cell: Site) -> Vec<Site> {
        let clues = self.logic.clues_over(cell);
        let of_colour = |(clue, filled)| -> Vec<Site> {
            self.logic
                .open_cells(clue)
                .filter(|&cell| self.layout[self.logic.cell_pos(cell)] == filled)
                .collect()
        };
        clues
            .flat_map(|clue| [(clue, true), (clue, false)])
            .map(of_colour)
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }

    fn flip(&mut self, cell: Site) {
        let filled = &mut self.layout[self.logic.cell_pos(cell)];
        *filled = !*filled;
        self.logic.recount(cell, *filled);
    }

    /// Decides cells until it stalls or has `enough`.
    fn deduce(&mut self, enough: usize) -> Vec<Site> {
        let mut decided = Vec::new();
        while decided.len() < enough
            && let Ok(Some(deduction)) = self.logic.find(self.level)
        {
            self.logic.apply(deduction, |cell, _| decided.push(cell));
        }
        decided
    }
}
