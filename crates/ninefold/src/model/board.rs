//! A Minesweeper game before its first click.

use crate::{Error, Layout, Pos, Puzzle, Result, Rules};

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
        let numbers = crate::count(&self.layout, Rules::Mines);
        let (mut shown, mut opening) = (numbers.map(|_| None), [clicks, &[self.start]].concat());
        while let Some(cell) = opening.pop() {
            let number = numbers.get(cell).copied().flatten();
            let number = number.ok_or_else(|| Error::Invalid(format!("{cell} is a mine or off the grid")))?;
            if shown[cell].replace(number).is_none() && number == 0 {
                opening.extend(numbers.block(cell).filter(|&near| shown[near].is_none()));
            }
        }
        Ok(Puzzle::new(Rules::Mines, shown)?.with_total(self.layout.total()))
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
