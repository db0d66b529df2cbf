//! Puts a number on how hard a puzzle is.
//!
//! An explanation takes one step at a time, in an order that is partly chance. Here all the simplest steps on offer
//! are taken at once, so that the number belongs to the puzzle, and counts how many steps were on offer.

use super::Step;
use super::play::Playing;
use super::reasoner::{Reasoner, Round};
use crate::base::{Board, Budget, Difficulty, Layout, Puzzle, Result};

/// A step of more clues than this weighs no more.
const MOST_WEIGHED: usize = 7;

/// The sums behind a [`Difficulty`]. They use only operations that IEEE 754 rounds exactly, so that a seed gives the same
/// puzzle on every platform.
#[derive(Clone, Copy, Default)]
pub(crate) struct DifficultyScore {
    roots: f64,
    cells: usize,
    hardness: f64,
    /// The most clues that a step rested on.
    pub(crate) most_premises: usize,
}

impl DifficultyScore {
    /// `None` unless the rounds finish the puzzle, with the steps `told` where five clues are too few.
    pub(crate) fn of_puzzle(
        puzzle: &Puzzle,
        solution: &Layout,
        told: &[Step],
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let Some(mut reasoner) = Reasoner::new(puzzle, budget)? else { return Ok(None) };
        let (mut score, mut left) = (Self::default(), told.iter());
        while let Some(round) = reasoner.round(solution, &mut left, budget)? {
            score.add(round, budget)?;
            // The scale ends here, and the explanation shows that the puzzle can be finished.
            if !told.is_empty() && score.hardness >= 100.0 {
                return Ok(Some(score));
            }
        }
        Ok(reasoner.is_finished().then_some(score))
    }

    /// Likewise, `None` unless they clear the board.
    pub(crate) fn of_board(board: &Board, told: &[Step], budget: &Budget) -> Result<Option<Self>> {
        let (mut playing, mut score, mut left) = (Playing::new(board, budget)?, Self::default(), told.iter());
        while !playing.is_won()
            && let Some(round) = playing.reasoner.round(board.layout(), &mut left, budget)?
        {
            score.add(round, budget)?;
            playing.open(playing.reasoner.latest_empty(), budget)?;
        }
        Ok(playing.is_won().then_some(score))
    }

    fn add(&mut self, Round { premises, cells }: Round, budget: &Budget) -> Result<()> {
        let root = (cells as f64).sqrt();
        self.roots += root;
        self.cells += cells;
        self.hardness += (3 * premises.min(MOST_WEIGHED)).saturating_sub(5) as f64 * root;
        self.most_premises = self.most_premises.max(premises);
        budget.check()
    }

    /// The difficulty before it is rounded, or held to the scale.
    pub(crate) fn unrounded(self) -> f64 {
        let narrowness = if self.cells == 0 { 1.0 } else { self.roots * self.roots / self.cells as f64 };
        (1.0 + (narrowness - 1.0) / 3.0 + self.hardness).sqrt()
    }

    pub(crate) fn difficulty(self) -> Difficulty {
        Difficulty::nearest(self.unrounded())
    }
}
