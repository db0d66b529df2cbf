//! A board in the making: where the mines are, and what deduction knows of them.

use crate::base::{Board, Budget, Grid, Level, Pos, Puzzle, Result, Rules};
use crate::engine::logic::{Deduction, Logic, Site};

pub(super) struct Draft {
    /// It is never told the total, so a board is clear when only mines are left undecided.
    pub(super) logic: Logic,
    /// The safe cells not yet opened.
    pub(super) safe_left: usize,
    mines: Vec<bool>,
    start: Pos,
}

impl Draft {
    /// With room for the lists that repair keeps.
    pub(super) const BYTES_PER_SITE: usize = 40;

    /// The board with its start opened.
    pub(super) fn new(board: &Board) -> Self {
        let (layout, start) = (board.layout(), board.start());
        let (rows, cols) = (layout.rows(), layout.cols());
        let logic = Logic::undecided(Rules::Mines, rows, cols);
        let mut mines = vec![false; logic.sites()];
        for (row, cells) in layout.iter_rows().enumerate() {
            mines[logic.cell_site(Pos::new(row, 0))..][..cols].copy_from_slice(cells);
        }
        let mut draft = Self { logic, safe_left: rows * cols - layout.total(), mines, start };
        draft.open(draft.logic.cell_site(start));
        draft
    }

    /// A board that starts on a zero, with the whole block of that opened.
    pub(super) fn at_opening(board: &Board) -> Self {
        let mut draft = Self::new(board);
        draft.logic.open_cells(draft.logic.cell_site(draft.start)).for_each(|site| draft.open(site));
        draft
    }

    pub(super) fn board(&self) -> Result<Board> {
        let (rows, cols) = self.logic.sides();
        Board::new(Grid::from_fn(rows, cols, |pos| self.mines[self.logic.cell_site(pos)]), self.start)
    }

    pub(super) fn is_mine(&self, site: Site) -> bool {
        self.mines[site]
    }

    pub(super) fn is_seen_by_a_clue(&self, site: Site) -> bool {
        self.logic.clues_over(site).next().is_some()
    }

    fn open(&mut self, site: Site) {
        self.logic.set_cell(site, Some(false));
        self.show_clue(site);
    }

    #[inline]
    fn show_clue(&mut self, site: Site) {
        let clue = self.logic.around(site).into_iter().map(|near| u8::from(self.mines[near])).sum();
        self.logic.set_clue(site, Some(clue));
        self.safe_left -= 1;
    }

    /// Makes one deduction if there is one, opens its safe cells, and adds all its cells to `decided`.
    #[inline]
    pub(super) fn step(&mut self, level: Level, decided: &mut Vec<u32>) -> bool {
        let Ok(Some(deduction)) = self.logic.find(level) else { return false };
        self.make(deduction, decided);
        true
    }

    #[inline]
    pub(super) fn make(&mut self, deduction: Deduction, decided: &mut Vec<u32>) {
        let first = decided.len();
        self.logic.apply(deduction, |site, filled| {
            debug_assert_eq!(filled, self.mines[site]);
            decided.push(site as u32);
        });
        for site in decided[first..].iter().map(|&site| site as Site) {
            if !self.mines[site] {
                self.show_clue(site);
            }
        }
    }

    /// Opens or flags a cell that is certain.
    pub(super) fn decide(&mut self, site: Site) {
        match (self.logic.cell(site), self.mines[site]) {
            (None, true) => self.logic.set_cell(site, Some(true)),
            (None, false) => self.open(site),
            _ => {}
        }
    }

    /// What is known, with only the numbers that `is_kept`, and no total.
    pub(super) fn position(&self, is_kept: impl Fn(Site) -> bool) -> Result<Puzzle> {
        let (rows, cols) = self.logic.sides();
        let clue = |site| self.logic.clue(site).filter(|_| is_kept(site));
        let clues = Grid::from_fn(rows, cols, |cell| clue(self.logic.cell_site(cell)));
        Puzzle::new(Rules::Mines, clues)?.with_marks(self.logic.marks())
    }

    /// Whether deduction alone opens every safe cell.
    pub(super) fn clears(mut self, level: Level, budget: &Budget) -> Result<bool> {
        let (mut decided, mut steps) = (Vec::new(), 0);
        while self.safe_left > 0 && self.step(level, &mut decided) {
            decided.clear();
            steps += 1;
            budget.check_seldom(steps)?;
        }
        Ok(self.safe_left == 0)
    }

    /// Makes a decided cell undecided again.
    pub(super) fn forget(&mut self, site: Site) {
        self.safe_left += usize::from(!self.mines[site]);
        self.logic.set_clue(site, None);
        self.logic.set_cell(site, None);
    }

    /// Lays or lifts a mine on an undecided cell, and corrects the clues that count it.
    pub(super) fn flip(&mut self, site: Site) {
        self.mines[site] ^= true;
        self.safe_left = if self.mines[site] { self.safe_left - 1 } else { self.safe_left + 1 };
        self.logic.recount(site, self.mines[site]);
    }
}
