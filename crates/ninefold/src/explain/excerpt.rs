//! A few clues cut out of a puzzle in progress, as a puzzle of their own.

use super::evidence::Naming;
use crate::logic::{Logic, Site, Source};
use crate::{Grid, Pos, Puzzle, Result, Rules};

/// The puzzle that is being explained, apart from its clues and cells.
#[derive(Clone, Copy)]
pub(super) struct Whole {
    pub(super) rules: Rules,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) total: Option<usize>,
}

impl Naming for Whole {
    fn cell(&self, logic: &Logic, site: Site) -> Pos {
        logic.cell_pos(site)
    }

    fn clue(&self, logic: &Logic, site: Site) -> Pos {
        logic.clue_pos(site)
    }

    fn total(&self) -> usize {
        self.total.unwrap_or(0)
    }
}

/// The smallest rectangle that holds some clues and their cells, with what is known marked. It is a
/// framed puzzle or a Mosaic, since the cells under Minesweeper clues are among the marks.
pub(super) struct Excerpt<'a> {
    pub(super) puzzle: Puzzle,
    origin: &'a Logic,
    whole: Whole,
    /// Where its first cell is in the whole.
    corner: Pos,
}

impl<'a> Excerpt<'a> {
    /// With `every_cell` it spans the grid, and has the total if there is one. Without, the undecided
    /// cells that none of `clues` counts are left out by marking them.
    pub(super) fn new(origin: &'a Logic, whole: Whole, clues: &[Site], every_cell: bool) -> Result<Self> {
        let frame = whole.rules.frame();
        let span = |along: fn(Pos) -> usize, side: usize| {
            let places = || clues.iter().map(|&site| along(origin.clue_pos(site)));
            match (places().min(), places().max()) {
                (Some(low), Some(high)) if !every_cell => {
                    low.saturating_sub(1 + frame)..(high + 2 - frame).min(side)
                }
                _ => 0..side,
            }
        };
        let (rows, cols) = (span(|pos| pos.row, whole.rows), span(|pos| pos.col, whole.cols));
        let corner = Pos::new(rows.start, cols.start);
        let mut marks = Grid::from_fn(rows.len(), cols.len(), |pos| {
            origin.cell(origin.cell_site(shift(pos, corner))).or((!every_cell).then_some(false))
        });
        let mut numbers = Grid::filled(rows.len() + 2 * frame, cols.len() + 2 * frame, None);
        for &clue in clues {
            numbers[unshift(origin.clue_pos(clue), corner)] = origin.clue(clue);
            origin.open_cells(clue).for_each(|cell| marks[unshift(origin.cell_pos(cell), corner)] = None);
        }
        let rules = if frame == 0 { Rules::Mosaic } else { Rules::Framed };
        let total = whole.total.filter(|_| every_cell);
        let puzzle = Puzzle::new(rules, numbers)?.with_marks(marks)?.with_total(total);
        Ok(Self { puzzle, origin, whole, corner })
    }

    /// The place in the excerpt of a cell of the whole.
    pub(super) fn place(&self, cell: Site) -> Pos {
        unshift(self.origin.cell_pos(cell), self.corner)
    }

    /// The clues and the total of `logic`, a state of this excerpt, that still have an undecided cell.
    pub(super) fn sources(&self, logic: &Logic) -> Vec<Source> {
        logic.open_clues().map(Source::Clue).chain(self.puzzle.total().map(|_| Source::Total)).collect()
    }
}

impl Naming for Excerpt<'_> {
    fn cell(&self, logic: &Logic, site: Site) -> Pos {
        shift(logic.cell_pos(site), self.corner)
    }

    fn clue(&self, logic: &Logic, site: Site) -> Pos {
        shift(logic.clue_pos(site), self.corner)
    }

    fn total(&self) -> usize {
        self.whole.total()
    }
}

fn shift(pos: Pos, by: Pos) -> Pos {
    Pos::new(pos.row + by.row, pos.col + by.col)
}

fn unshift(pos: Pos, by: Pos) -> Pos {
    Pos::new(pos.row - by.row, pos.col - by.col)
}
