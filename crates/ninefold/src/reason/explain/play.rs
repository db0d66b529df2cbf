//! Plays a Minesweeper board by deduction alone.

use super::reasoner::Reasoner;
use super::step::{Step, level_of};
use crate::base::{Board, Budget, Level, Limit, Pos, Puzzle, Result};
use crate::engine::{Game, GameStatus};

/// A board played from its start for as long as no guess is needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Playthrough {
    /// The steps, in order. Each safe cell is opened at once, and a zero opens its neighbours without a step.
    pub(crate) steps: Vec<Step>,
    /// The simplest reasoning that gets as far.
    pub(crate) level: Level,
    /// Whether every safe cell was opened. If not, it is proved that a guess is needed.
    pub(crate) cleared: bool,
    /// Where play ended: the opened cells, the flags placed and the total.
    pub(crate) position: Puzzle,
}

/// Answers "is this board fair?" by playing it, knowing only the total and what each opened cell shows.
///
/// Fails with [`Error::TooLarge`](crate::Error::TooLarge) past [`Limit::SearchCells`], and
/// [`Error::Stopped`](crate::Error::Stopped) or [`Error::OutOfMemory`](crate::Error::OutOfMemory) if the
/// budget runs out.
pub(crate) fn play(board: &Board, budget: &Budget) -> Result<Playthrough> {
    let (mut playing, mut steps) = (Playing::new(board, budget)?, Vec::new());
    while !playing.is_won()
        && let Some(step) = playing.reasoner.step(board.layout(), budget)?
    {
        playing.open(step.empty.clone(), budget)?;
        playing.reasoner.keep(step, &mut steps, budget)?;
    }
    let flags = playing.reasoner.known().map(|&cell| cell.filter(|&mine| mine));
    let position = playing.game.position()?.with_marks(flags)?;
    Ok(Playthrough { level: level_of(&steps), steps, cleared: playing.is_won(), position })
}

/// A game, and a reasoner that sees what it opens.
pub(super) struct Playing {
    game: Game,
    pub(super) reasoner: Reasoner,
    revealed: usize,
}

impl Playing {
    /// After the first click.
    pub(super) fn new(board: &Board, budget: &Budget) -> Result<Self> {
        let layout = board.layout();
        Limit::SearchCells.check(layout.rows() as u64, layout.cols() as u64)?;
        let (game, reasoner) = (Game::covered(layout), Reasoner::covered(layout, budget)?);
        let mut playing = Self { game, reasoner, revealed: 0 };
        playing.open(vec![board.start()], budget)?;
        Ok(playing)
    }

    pub(super) fn is_won(&self) -> bool {
        self.game.status() == GameStatus::Won
    }

    pub(super) fn open(&mut self, mut safe: Vec<Pos>, budget: &Budget) -> Result<()> {
        while let Some(click) = safe.pop().filter(|_| !self.is_won()) {
            self.game.open(click)?;
            for (cell, number) in self.game.latest_numbers() {
                self.reasoner.reveal(cell, number);
                self.revealed += 1;
                budget.check_seldom(self.revealed)?;
            }
        }
        Ok(())
    }
}
