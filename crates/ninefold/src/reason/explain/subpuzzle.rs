//! A few clues cut out of a puzzle in progress, with all that is known by now, as a puzzle of their own.

use super::evidence::Naming;
use crate::base::window::Window;
use crate::base::{Grid, Pos, Puzzle, Result, Rules};
use crate::engine::logic::{Logic, Site};

/// The smallest rectangle that holds some clues and their cells, with what is known marked. It is a
/// framed puzzle or a Mosaic, since the cells under Minesweeper clues are among the marks.
pub(super) struct Subpuzzle<'a> {
    pub(super) puzzle: Puzzle,
    origin: &'a Logic,
    window: Window,
}

impl<'a> Subpuzzle<'a> {
    /// With `every_cell` it spans the grid, and has the total if there is one. Without, the undecided
    /// cells that none of `clues` counts are left out by marking them.
    pub(super) fn new(origin: &'a Logic, clues: &[Site], every_cell: bool) -> Result<Self> {
        let (rows, cols) = origin.sides();
        let grid = Window::whole(origin.rules(), rows, cols);
        let window =
            if every_cell { grid } else { grid.cropped(clues.iter().map(|&site| origin.clue_pos(site))) };
        let mut marks = Grid::from_fn(window.rows, window.cols, |pos| {
            origin.cell(origin.cell_site(window.outer(pos))).or((!every_cell).then_some(false))
        });
        let mut numbers = window.blank_clues();
        for &clue in clues {
            numbers[window.inner(origin.clue_pos(clue))] = origin.clue(clue);
            origin.open_cells(clue).for_each(|cell| marks[window.inner(origin.cell_pos(cell))] = None);
        }
        let rules = if origin.rules().frame() == 0 { Rules::Mosaic } else { Rules::Framed };
        let total = origin.total().filter(|_| every_cell);
        let puzzle = Puzzle::new(rules, numbers)?.with_marks(marks)?.with_total(total);
        Ok(Self { puzzle, origin, window })
    }

    /// The place in the subpuzzle of a cell of the whole.
    pub(super) fn place(&self, cell: Site) -> Pos {
        self.window.inner(self.origin.cell_pos(cell))
    }

    /// The other way round.
    pub(super) fn site(&self, place: Pos) -> Site {
        self.origin.cell_site(self.window.outer(place))
    }

    /// The place in the subpuzzle of a clue of the whole.
    pub(super) fn clue_place(&self, clue: Site) -> Pos {
        self.window.inner(self.origin.clue_pos(clue))
    }

    /// For the sites of a propagator on this subpuzzle.
    pub(super) fn naming(&self) -> Naming {
        Naming { corner: self.window.outer(Pos::default()) }
    }
}
