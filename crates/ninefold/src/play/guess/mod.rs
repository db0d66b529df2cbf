//! The best click in a game of Minesweeper, and a player that makes it.
//!
//! A position is counted once (`view`) and split into games of their own (`region`). A small one is searched
//! to the end (`endgame`). In a large one, each number that a click may show is tried (`ahead`), and the
//! position that follows is evaluated (`prospect`), with an eye on 50/50s (`fifty_fifty`). That gives its `terms`, whose
//! `weights` are fitted to play-outs (`rollout`). `choice` picks the click, and `advice` and `words` set out why. `appraisal` judges a guess that was played.
//!
//! Only sums, products and quotients of floats are taken, in a fixed order, and work is counted in steps. So
//! an answer is the same on every platform.

mod advice;
mod ahead;
mod answer;
mod appraisal;
mod choice;
mod effort;
mod endgame;
mod fifty_fifty;
mod player;
mod prospect;
mod region;
#[cfg(any(test, feature = "fit"))]
pub(crate) mod rollout;
mod rough;
mod terms;
mod view;
mod weights;
mod words;

use self::advice::Adviser;
pub use self::answer::{Autoplay, Candidate, Guess, WinRate};
pub(crate) use self::appraisal::{Appraisal, appraise};
pub use self::effort::Effort;
use self::player::Player;
pub(crate) use self::view::View;
pub(crate) use self::words::Percent;
use crate::base::{Board, Budget, Error, Puzzle, Result, Rules};
use crate::engine::GameStatus;

/// The click that gives the best chance of winning a Minesweeper position, and why. A safe cell always comes
/// first. Marks are believed, so leave out flags that may be wrong.
///
/// Fails with [`Error::Invalid`] under other rules than [`Rules::Mines`], without a total, or if only mines are left.
/// [`Error::Impossible`] if no layout fits. [`Error::Stopped`], and [`Error::OutOfMemory`].
pub(crate) fn guess(position: &Puzzle, effort: Effort, budget: &Budget) -> Result<Guess> {
    check(position)?;
    match View::new(position, None, budget)
        .and_then(|(view, meter)| Adviser::new(&view, effort, meter).best())
    {
        Err(Error::OutOfMemory) => rough::guess(position, budget),
        counted => counted,
    }
}

fn check(position: &Puzzle) -> Result<()> {
    if position.rules() != Rules::Mines {
        let rules = position.rules();
        return Err(Error::Invalid(format!("a guess is for Minesweeper, and this is a {rules} puzzle")));
    }
    match position.total() {
        Some(_) => Ok(()),
        None => Err(Error::no_total().after("the best guess depends on the number of mines, and ")),
    }
}

fn nothing_to_open() -> Error {
    Error::Invalid("nothing is left to open: every covered cell is a mine, so the game is won".into())
}

/// Plays a board to its end from what a player would see: every safe click, and where there is none the one
/// that [`guess`] names.
///
/// Fails with [`Error::TooLarge`], [`Error::Stopped`] and [`Error::OutOfMemory`].
pub(crate) fn autoplay(board: &Board, effort: Effort, budget: &Budget) -> Result<Autoplay> {
    let (mut player, mut guessed) = (Player::new(board, budget)?, Vec::new());
    while !player.play_safe(budget)? {
        let guess = player.guess(effort, budget)?;
        player.open(guess.click)?;
        guessed.push(guess);
    }
    let game = player.game;
    Ok(Autoplay { won: game.status() == GameStatus::Won, game, guesses: guessed.len(), guessed })
}
