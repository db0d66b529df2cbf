//! Plays a Minesweeper board by deduction alone.

use super::reasoner::Reasoner;
use super::step::{Step, level_of};
use crate::{Board, Budget, Game, GameStatus, Level, Limit, Puzzle, Result};

/// A board played from its start for as long as no guess is needed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Playthrough {
    /// The steps, in order. Each safe cell is opened at once, and a zero opens its neighbours without a step.
    pub steps: Vec<Step>,
    /// The simplest reasoning that gets as far.
    pub level: Level,
    /// Whether every safe cell was opened. If not, it is proved that a guess is needed.
    pub cleared: bool,
    /// Where play ended: the opened cells, the flags placed and the total.
    pub position: Puzzle,
}

/// Answers "is this board fair?" by playing it, knowing only the total and what each opened cell shows.
///
/// ```
/// use ninefold::{Board, Budget, Grid, Pos};
///
/// let board = Board::new(Grid::from_rows(["...X", "...."])?, Pos::new(0, 0))?;
/// let game = ninefold::play(&board, &Budget::default())?;
/// assert!(!game.cleared);
/// assert_eq!(game.position.clues().to_rows(), ["001.", "001."]);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`](crate::Error::TooLarge) past [`Limit::SearchCells`], and
/// [`Error::Stopped`](crate::Error::Stopped) or [`Error::OutOfMemory`](crate::Error::OutOfMemory) if the
/// budget runs out.
pub fn play(board: &Board, budget: &Budget) -> Result<Playthrough> {
    let layout = board.layout();
    Limit::SearchCells.check(layout.rows() as u64, layout.cols() as u64)?;
    let (mut game, mut reasoner) = (Game::covered(layout), Reasoner::covered(layout, budget)?);
    let (mut steps, mut safe, mut revealed) = (Vec::new(), vec![board.start()], 0);
    loop {
        while let Some(click) = safe.pop().filter(|_| game.status() == GameStatus::Playing) {
            for cell in game.open(click)?.to_vec() {
                reasoner.reveal(cell, game.clues()[cell].unwrap_or_default());
                revealed += 1;
                budget.check_seldom(revealed)?;
            }
        }
        if game.status() == GameStatus::Won {
            break;
        }
        let Some(step) = reasoner.step(layout, budget)? else { break };
        safe.clone_from(&step.empty);
        reasoner.keep(step, &mut steps, budget)?;
    }
    let (cleared, flags) =
        (game.status() == GameStatus::Won, reasoner.known().map(|&cell| cell.filter(|&mine| mine)));
    Ok(Playthrough { level: level_of(&steps), steps, cleared, position: game.position()?.with_marks(flags)? })
}
