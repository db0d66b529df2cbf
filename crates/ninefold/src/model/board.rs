//! A Minesweeper game, and what its clicks open.

use crate::{Clues, Error, Layout, Pos, Puzzle, Result, Rules};

/// A layout of mines and the safe cell where play starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    start: Pos,
}

impl Board {
    /// The board whose first click is `start`.
    ///
    /// # Errors
    /// [`Error::Invalid`] if `start` is off the grid or on a mine.
    pub fn new(layout: Layout, start: Pos) -> Result<Self> {
        match layout.get(start) {
            Some(false) => Ok(Self { layout, start }),
            Some(true) => Err(Error::Invalid(format!("the start {start} is on a mine"))),
            None => Err(Error::Invalid(format!(
                "the start {start} is off the grid of {} rows and {} columns",
                layout.rows(),
                layout.cols()
            ))),
        }
    }

    /// What a player sees after the first click and these others: the numbers opened, with all that their
    /// zeros open in turn, and the total.
    ///
    /// ```
    /// use ninefold::{Board, Layout, Pos};
    ///
    /// let board = Board::new(Layout::from_rows(["..X..", "....."])?, Pos::new(0, 0))?;
    /// assert_eq!(board.position(&[])?.clues().to_rows(), ["01...", "01..."]);
    /// assert_eq!(board.position(&[Pos::new(1, 2)])?.clues().to_rows(), ["01...", "011.."]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] for a click on a mine or off the grid, and [`Error::TooLarge`].
    pub fn position(&self, clicks: &[Pos]) -> Result<Puzzle> {
        let mut opened = Opened::nothing(self);
        opened.click(&[clicks, &[self.start]].concat(), |_, _| Ok(()))?;
        opened.position()
    }

    /// Where the mines are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The first click.
    pub fn start(&self) -> Pos {
        self.start
    }
}

/// The cells of a board that a player has opened.
pub(crate) struct Opened {
    numbers: Clues,
    shown: Clues,
    mines: usize,
    safe_left: usize,
}

impl Opened {
    pub(crate) fn nothing(board: &Board) -> Self {
        let (numbers, mines) = (crate::count(&board.layout, Rules::Mines), board.layout.total());
        Self { shown: numbers.map(|_| None), mines, safe_left: numbers.cells().len() - mines, numbers }
    }

    /// Opens these cells and all that their zeros open in turn, telling `seen` each new one and its number.
    pub(crate) fn click(&mut self, cells: &[Pos], mut seen: impl FnMut(Pos, u8) -> Result<()>) -> Result<()> {
        let mut opening = cells.to_vec();
        while let Some(cell) = opening.pop() {
            let number = self.numbers.get(cell).copied().flatten();
            let number = number.ok_or_else(|| Error::Invalid(format!("{cell} is a mine or off the grid")))?;
            if self.shown[cell].replace(number).is_none() {
                self.safe_left -= 1;
                seen(cell, number)?;
                if number == 0 {
                    opening.extend(self.numbers.block(cell).filter(|&near| self.shown[near].is_none()));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn is_cleared(&self) -> bool {
        self.safe_left == 0
    }

    /// The numbers opened, and the total.
    pub(crate) fn position(self) -> Result<Puzzle> {
        Ok(Puzzle::new(Rules::Mines, self.shown)?.with_total(self.mines))
    }
}
