//! Minesweeper boards: uniform ones (`deal`), and those that need no guess.
//!
//! One of the latter starts as a uniform one. It is played by deduction (`draft`) and repaired wherever play
//! sticks (`repair`), and then played once more from the start, untouched. Mines are then moved until it has the level
//! or the difficulty that was asked for (`aim`), or needs the pattern (`drill`).

mod aim;
mod deal;
mod draft;
mod drill;
mod repair;
mod request;

pub use self::deal::Deal;
use self::draft::Draft;
use self::request::Aim;
pub use self::request::{BoardRequest, Preset};
use crate::base::random::Random;
use crate::base::words::plural;
use crate::base::{Board, Budget, Error, Level, Result};
use crate::engine::logic::Logic;

/// A board with exactly the mines asked for, laid as its [`Deal`] says.
///
/// By default, deduction alone clears it from an opening at its start. The mines are then scattered
/// uniformly, and moved only where play would need a guess. So boards are not drawn uniformly from all those
/// that need none, but mines are about as dense in every part of them. Where more than about two fifths of
/// the cells are mines, they gather in solid masses, most of all at the rim.
///
/// ```
/// use ninefold::generate::{self, BoardRequest};
/// use ninefold::{Budget, Pos};
///
/// let request = BoardRequest::expert().with_start(Pos::new(0, 0));
/// let board = generate::board(&request, 7, &Budget::default())?;
/// assert_eq!(board.layout().total(), 99);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] for a side of 0 or a start off the grid, and [`Error::TooLarge`] past
/// [`Limit::SearchCells`](crate::Limit::SearchCells). [`Error::Unattainable`] if the mines do not fit, or no such board is found in a
/// fixed amount of work. [`Error::Stopped`] and [`Error::OutOfMemory`] past the budget.
pub fn board(request: &BoardRequest, seed: u64, budget: &Budget) -> Result<Board> {
    let (aim, (empty, mines), deal) = (request.aim()?, request.empty_board()?, request.deal);
    let level = if aim == Some(Aim::Level(Level::Basic)) { Level::Basic } else { Level::Advanced };
    let (rows, cols, start) = (empty.layout().rows(), empty.layout().cols(), empty.start());
    let mut random = Random::new(seed);
    if deal != Deal::Fair {
        budget.allow(rows * cols * (size_of::<u32>() + 2))?;
        return deal.scatter(&empty, mines, &mut random, budget);
    }
    budget.allow(Logic::bytes(rows, cols, Draft::BYTES_PER_SITE))?;
    let draft = Draft::at_opening(&deal.scatter(&empty, mines, &mut random, budget)?);
    let asked = format!("{cols}x{rows} board with {}", plural(mines, "mine"));
    match (repair::repair(draft, level, &mut random, budget)?, aim) {
        (Some(board), Some(aim)) => aim::reach(board, aim, &asked, random, budget),
        (Some(board), None) if Draft::new(&board).clears(level, budget)? => Ok(board),
        _ => Err(Error::Unattainable(format!(
            "found no {asked} that deduction clears from {start}; try another number of mines, size or start"
        ))),
    }
}
