//! Plays a board out. The mines are known to the [`Game`] alone, and choices are made from what it has shown.

use super::answer::Candidate;
use super::choice::Choice;
use super::effort::Effort;
use super::region::regions;
use super::view::{View, certain, risks};
use crate::base::budget::Meter;
use crate::base::{Board, Budget, Error, Level, Limit, Pos, Result};
use crate::engine::logic::{Logic, Site};
use crate::engine::{Game, GameStatus};
use crate::reason::odds::Tally;

/// For the game and its lists, and the propagator.
const BYTES_PER_SITE: usize = 80;

#[derive(Clone)]
pub(super) struct Player {
    pub(super) game: Game,
    /// What has been shown, and deduced from it.
    logic: Logic,
    /// Cells that are known to be safe, and may still be covered.
    safe: Vec<Site>,
}

impl Player {
    /// The board with its start opened.
    pub(super) fn new(board: &Board, budget: &Budget) -> Result<Self> {
        let (rows, cols) = (board.layout().rows(), board.layout().cols());
        Limit::SearchCells.check(rows as u64, cols as u64)?;
        budget.allow(Logic::bytes(rows, cols, BYTES_PER_SITE))?;
        let (game, logic) = (Game::covered(board.layout()), Logic::covered(board.layout()));
        let mut player = Self { game, logic, safe: Vec::new() };
        player.open(board.start())?;
        Ok(player)
    }

    pub(super) fn open(&mut self, cell: Pos) -> Result<()> {
        self.game.open(cell)?;
        self.game.latest_numbers().for_each(|(cell, number)| self.logic.reveal(cell, number));
        Ok(())
    }

    /// Makes safe clicks until there is none, and tells whether the game is over.
    pub(super) fn play_safe(&mut self, budget: &Budget) -> Result<bool> {
        let mut steps = 0;
        while self.advance(budget)? {
            budget.check_seldom(steps)?;
            steps += 1;
        }
        Ok(self.game.status() != GameStatus::Playing)
    }

    /// Makes one safe click or deduction, if there is any.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<bool> {
        if self.game.status() != GameStatus::Playing {
            return Ok(false);
        } else if let Some(site) = self.safe.pop() {
            if self.logic.clue(site).is_none() {
                self.open(self.logic.cell_pos(site))?;
            }
        } else if let Ok(Some(deduction)) = self.logic.find(Level::Advanced) {
            self.logic.apply(deduction, |site, mine| self.safe.extend((!mine).then_some(site)));
        } else {
            return self
                .count(budget)
                .or_else(|error| matches!(error, Error::OutOfMemory).then_some(false).ok_or(error));
        }
        Ok(true)
    }

    /// Settles the cells that only counting shows to be certain, and tells whether any is safe.
    fn count(&mut self, budget: &Budget) -> Result<bool> {
        budget.check()?;
        let position = self.game.position()?;
        let Some((tally, mut meter)) = Tally::new(&position, Some(self.logic.clone()), budget)? else {
            return Ok(false);
        };
        let mut settled = certain(&tally, &risks(&tally, &mut meter)?);
        settled
            .extend(self.logic.undecided_cells().filter_map(|site| Some((site, tally.logic().cell(site)?))));
        for (site, mine) in settled {
            self.logic.set_cell(site, Some(mine));
            self.safe.extend((!mine).then_some(site));
        }
        Ok(!self.safe.is_empty())
    }

    pub(super) fn view<'a>(&self, budget: &Budget<'a>) -> Result<(View, Meter<'a>)> {
        View::new(&self.game.position()?, Some(self.logic.clone()), budget)
    }

    /// The guess to make when no click is safe.
    pub(super) fn guess(&self, effort: Effort, budget: &Budget) -> Result<Candidate> {
        let counted = self.view(budget).and_then(|(view, mut meter)| {
            let regions = regions(&view);
            let region = regions.first().ok_or_else(super::nothing_to_open)?;
            let choice = Choice::new(&view, region, &effort.allowance(), &mut meter)?;
            let win = match &choice {
                Choice::Searched(solved) if regions.len() == 1 => Some(solved.chance()),
                _ => None,
            };
            Ok(view.candidate(choice.site(), win))
        });
        match counted {
            Err(Error::OutOfMemory) => Ok(super::rough::guess(&self.game.position()?, budget)?.best),
            counted => counted,
        }
    }
}

#[cfg(any(test, feature = "fit"))]
impl Player {
    pub(super) fn knows_safe(&self, cell: Pos) -> bool {
        self.logic.cell(self.logic.cell_site(cell)) == Some(false)
    }

    /// The same position, over another layout that fits it.
    pub(super) fn moved_to(&self, layout: &crate::base::Layout) -> Result<Self> {
        Ok(Self { game: Game::replay(layout, self.game.actions())?, ..self.clone() })
    }
}
