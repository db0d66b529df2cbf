//! Some of a puzzle's clues and marks, as a puzzle of their own.

use super::find_solution;
use crate::base::window::{Window, places_within};
use crate::base::{Budget, Clues, Conflict, Grid, Marks, Pos, Puzzle, Result};

/// What the lists of items take for each cell: a mark and a clue, in a conflict and in a trial.
pub(super) const ITEM_BYTES: usize = 4 * size_of::<Item>();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Mark(Pos),
    Clue(Pos),
}

impl Item {
    pub(super) fn pos(self) -> Pos {
        let (Self::Mark(pos) | Self::Clue(pos)) = self;
        pos
    }

    pub(super) fn of(conflict: &Conflict) -> Vec<Self> {
        let marks = conflict.marks.iter().copied().map(Self::Mark);
        marks.chain(conflict.clues.iter().copied().map(Self::Clue)).collect()
    }
}

/// The marks and then the clues within `radius` rows and columns of `centre`.
pub(super) fn items_near(puzzle: &Puzzle, centre: Pos, radius: usize) -> Vec<Item> {
    items_within(puzzle, centre, (radius, radius))
}

/// The same with one radius for the rows and one for the columns.
pub(super) fn items_within(puzzle: &Puzzle, centre: Pos, radii: (usize, usize)) -> Vec<Item> {
    fn given<T>(grid: &Grid<Option<T>>, centre: Pos, radii: (usize, usize)) -> impl Iterator<Item = Pos> {
        places_within(centre, radii, (grid.rows(), grid.cols())).filter(|&pos| grid[pos].is_some())
    }
    let marks = given(puzzle.marks(), centre, radii).map(Item::Mark);
    marks.chain(given(puzzle.clues(), centre, radii).map(Item::Clue)).collect()
}

pub(super) fn all_items(puzzle: &Puzzle) -> Vec<Item> {
    items_near(puzzle, Pos::default(), usize::MAX)
}

/// Items on a window that holds all their cells.
pub(super) struct Excerpt {
    pub(super) window: Window,
    pub(super) clues: Clues,
    pub(super) marks: Marks,
}

impl Excerpt {
    /// On the least such window, or with `whole` on the whole grid, where the total means what it did too.
    pub(super) fn new(puzzle: &Puzzle, items: &[Item], whole: bool) -> Self {
        let grid = Window::whole(puzzle.rules(), puzzle.rows(), puzzle.cols());
        let window = if whole { grid } else { grid.cropped(items.iter().map(|item| item.pos())) };
        let (mut clues, mut marks) = (window.blank_clues(), Grid::filled(window.rows, window.cols, None));
        for &item in items {
            match item {
                Item::Mark(pos) => marks[window.inner(pos)] = puzzle.marks()[pos],
                Item::Clue(pos) => clues[window.inner(pos)] = puzzle.clues()[pos],
            }
        }
        Self { window, clues, marks }
    }

    /// For an item on the window.
    pub(super) fn has(&self, item: Item) -> bool {
        match item {
            Item::Mark(pos) => self.marks[self.window.inner(pos)].is_some(),
            Item::Clue(pos) => self.clues[self.window.inner(pos)].is_some(),
        }
    }

    pub(super) fn withdraw(&mut self, item: Item) {
        match item {
            Item::Mark(pos) => self.marks[self.window.inner(pos)] = None,
            Item::Clue(pos) => self.clues[self.window.inner(pos)] = None,
        }
    }

    pub(super) fn puzzle(self, source: &Puzzle, total: Option<usize>) -> Result<Puzzle> {
        Ok(Puzzle::new(source.rules(), self.clues)?.with_marks(self.marks)?.with_total(total))
    }
}

/// Whether these items and this total have a solution.
pub(super) fn can_hold(
    puzzle: &Puzzle,
    items: &[Item],
    total: Option<usize>,
    budget: &Budget,
) -> Result<bool> {
    budget.check()?;
    let part = Excerpt::new(puzzle, items, total.is_some()).puzzle(puzzle, total)?;
    Ok(find_solution(&part, budget)?.is_some())
}
