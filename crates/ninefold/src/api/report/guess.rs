//! The best click of a position, and games that are played with such clicks.

use serde::{Deserialize, Serialize};

use super::basis::trusts;
use super::screen::{Cell, DIM};
use super::{Answer, Basis, Outcome, Report, Screen};
use crate::base::{Budget, Error, ErrorKind, Pos, Puzzle, Result};
use crate::io::format::Record;
use crate::play::guess::Percent;
use crate::play::{Autoplay, Effort, Guess, WinRate};

/// How [`guess`] chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct GuessOptions {
    /// How hard to think.
    pub effort: Effort,
    /// Whether flags count as mines. By default they do not.
    pub trust_flags: Option<bool>,
}

/// What [`guess`] found. It serialises as its [`Guess`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Advice {
    /// The position, without any flag that was not proved or trusted.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// The click, its reason and its rivals.
    #[serde(flatten)]
    pub guess: Guess,
}

/// Finds the click that gives the best chance of winning.
///
/// # Errors
/// As [`Record::position`]. [`Error::Invalid`] unless it is a Minesweeper with a cell left to open, and
/// [`Error::Unsuited`] unless it is whole and has its total. A bound that is passed is part of the report.
pub fn guess(position: impl Into<Record>, options: &GuessOptions, budget: &Budget) -> Result<Report<Advice>> {
    let record = position.into();
    let (mut puzzle, mut basis) = (record.undoubted()?, Basis::of(&record)?);
    if !basis.cut.is_empty() {
        let cause = "the best guess depends on the whole board, and the picture may show only a part of it";
        return Err(Error::Unsuited(ErrorKind::CutOff, cause.into()));
    } else if !trusts(&puzzle, options.trust_flags) {
        // The guess needs no flag, so it is made even where they cannot be checked, and finds any conflict itself.
        let proven = basis.prove_flags(&puzzle, budget);
        puzzle = proven.unwrap_or_else(|_| puzzle.without_flags());
    }
    let outcome = match crate::play::guess(&puzzle, options.effort, budget) {
        Ok(guess) => Outcome::Answered(Advice { puzzle, guess }),
        Err(error) => Outcome::of_error(puzzle, error, budget)?,
    };
    Ok(Report { outcome, basis })
}

/// How [`autoplay`] plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct AutoplayOptions {
    /// How hard to think about a guess.
    pub effort: Effort,
    /// The first click, in place of the board's own.
    pub start: Option<Pos>,
}

/// Plays a board to its end from what a player would see: every safe click, and where there is none the one that
/// [`guess`] names.
///
/// # Errors
/// As [`Record::to_board`], and [`Error::TooLarge`], [`Error::Stopped`] and [`Error::OutOfMemory`].
pub fn autoplay(
    board: impl Into<Record>,
    options: &AutoplayOptions,
    budget: &Budget,
) -> Result<Report<Autoplay>> {
    let board = Record { actions: None, ..board.into() }.with_start(options.start)?.to_board()?;
    Ok(Outcome::Answered(crate::play::autoplay(&board, options.effort, budget)?).into())
}

impl Advice {
    fn map(&self, screen: Screen) -> String {
        let (puzzle, guess) = (&self.puzzle, &self.guess);
        screen.draw(0..puzzle.rows(), 0..puzzle.cols(), &|cell| {
            let (symbol, style) = match (puzzle.clues()[cell], puzzle.marks()[cell]) {
                _ if cell == guess.click() => {
                    return Cell { brackets: Some(('[', ']')), ..Cell::new('?', "1;97;44") };
                }
                (Some(clue), _) => (char::from(b'0' + clue), DIM),
                (_, Some(true)) => ('F', "1"),
                (_, Some(false)) => ('-', DIM),
                _ => ('.', ""),
            };
            Cell::new(symbol, style)
        })
    }

    /// A table of the candidates, unless they are all alike in being safe.
    fn rivals(&self) -> String {
        let guess = &self.guess;
        if guess.candidates.len() < 2 || guess.safety() == 1.0 {
            return String::new();
        }
        let mut table =
            format!("\n{:<10}{:>7}{}\n", "Click", "Mine", if guess.exact { "    Wins" } else { "" });
        for rival in &guess.candidates {
            table +=
                &format!("{:<10}{:>7}", rival.click.to_string(), Percent::risk(rival.safety).to_string());
            table.extend(rival.win.map(|win| format!("{:>8}", Percent(win).to_string())));
            table.push('\n');
        }
        table
    }
}

impl Answer for Advice {
    fn heading(&self) -> String {
        let kind = if self.guess.safety() == 1.0 { "A safe click" } else { "The best guess" };
        format!("{kind}: {}", self.guess.click())
    }

    fn summary(&self) -> Vec<String> {
        vec![self.guess.text().into()]
    }

    fn text(&self, screen: Screen) -> String {
        self.map(screen) + &screen.paragraph(self.guess.text()) + &self.rivals()
    }

    fn places(&self) -> Vec<Pos> {
        vec![self.guess.click()]
    }
}

impl Answer for Autoplay {
    fn heading(&self) -> String {
        if self.won { "Won" } else { "Lost" }.into()
    }

    fn summary(&self) -> Vec<String> {
        vec![self.to_string()]
    }
}

impl Answer for WinRate {
    fn heading(&self) -> String {
        format!("Won {} of {}", self.wins, self.games)
    }

    fn summary(&self) -> Vec<String> {
        vec![self.to_string()]
    }
}
