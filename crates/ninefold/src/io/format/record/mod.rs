//! What one item of a file holds.

pub(super) mod keys;
mod known;
pub(super) mod rewrite;

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::base::{
    Action, Board, Clues, Date, Difficulty, Error, ErrorKind, Layout, Level, Pos, Puzzle, Result, Rules, Side,
};
use crate::engine::Game;

/// What a format holds, or what a caller wants from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Content {
    /// Filled and empty cells.
    Layouts,
    /// Clues.
    Puzzles,
    /// Either.
    #[default]
    Any,
}

/// A puzzle, a layout, or a puzzle with its solution, and what a file says beside them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "GridRecord", as = "keys::Written<'static>")
)]
pub struct Record {
    /// The name that answers echo.
    pub id: Option<Id>,
    /// The clues, marks and total.
    pub puzzle: Option<Puzzle>,
    /// The layout; beside a puzzle, its solution.
    pub layout: Option<Layout>,
    /// The rules that a layout with no puzzle is meant for.
    pub rules: Option<Rules>,
    /// The first click on a layout of mines.
    pub start: Option<Pos>,
    /// The level that a puzzle was made at.
    pub level: Option<Level>,
    /// The difficulty of a puzzle that was made to have one.
    pub difficulty: Option<Difficulty>,
    /// The seed that it was made from.
    pub seed: Option<u64>,
    /// The pixels that were changed to make it from a picture.
    pub changed: Option<Vec<Pos>>,
    /// What makes a layout a game: all that its player did, the first click included.
    pub actions: Option<Vec<Action>>,
    /// Whether an opening stopped at a flag in that game, and did not lift it.
    pub firm_flags: bool,
    /// What its clock showed at the end, where that is not the time of the last action.
    pub time: Option<Duration>,
    /// When it was played.
    pub date: Option<Date>,
    /// The cells that the reader of a screenshot is not sure of.
    pub doubtful: Option<Vec<Pos>>,
    /// The sides of a screenshot beyond which the board may go on.
    pub cut: Vec<Side>,
    /// The cell that lost a pictured game. The puzzle is the position before that click.
    pub fatal: Option<Pos>,
}

impl Record {
    /// Its puzzle.
    ///
    /// # Errors
    /// [`Error::Unsuited`] if it has only a layout.
    pub fn into_puzzle(self) -> Result<Puzzle> {
        self.puzzle.ok_or_else(Error::found_layout)
    }

    /// Its layout.
    ///
    /// # Errors
    /// [`Error::Unsuited`] if it has only clues.
    pub fn into_layout(self) -> Result<Layout> {
        self.layout.ok_or_else(Error::found_clues)
    }

    /// Its layout with its start.
    ///
    /// # Errors
    /// [`Error::Unsuited`] if it lacks either, and [`Error::Invalid`] if the start is on a mine or off the grid.
    pub fn to_board(&self) -> Result<Board> {
        let layout = self.layout.as_ref().ok_or_else(Error::found_clues)?;
        Board::new(layout.clone(), self.start.ok_or_else(Error::no_start)?)
    }

    /// Its game: the layout after its actions, or else after its start, or else all covered.
    ///
    /// # Errors
    /// [`Error::Unsuited`] if it has only clues, and as [`Board::new`] and [`Game::replay`].
    pub fn to_game(&self) -> Result<Game> {
        let layout = self.layout.as_ref().ok_or_else(Error::found_clues)?;
        let game = match (&self.actions, self.start) {
            (None, Some(_)) => Game::new(&self.to_board()?),
            _ => Game::covered(layout),
        };
        let game =
            game.with_firm_flags(self.firm_flags).after(self.actions.as_deref().unwrap_or_default())?;
        Ok(game.with_stop_time(self.time))
    }

    /// The same record with this first click, if one is given.
    ///
    /// # Errors
    /// As [`to_board`](Self::to_board), and [`Error::Invalid`] for a game that began elsewhere.
    pub fn with_start(self, start: Option<Pos>) -> Result<Self> {
        let Some(start) = start.filter(|_| start != self.start) else { return Ok(self) };
        if self.actions.is_some() {
            return Err(Error::Invalid(format!(
                "this game has a first click of its own, so it cannot start at {start}"
            )));
        }
        let record = Self { start: Some(start), ..self };
        record.to_board().map(|_| record)
    }

    /// Whether it is a board with its start, or a game.
    pub(crate) fn is_played(&self) -> bool {
        self.start.is_some() || self.actions.is_some()
    }

    /// What a player sees: its puzzle if it has one, and otherwise the numbers and flags of its game.
    ///
    /// # Errors
    /// As [`to_game`](Self::to_game), and [`Error::Unsuited`] for a layout with no first click.
    pub fn position(&self) -> Result<Puzzle> {
        match &self.puzzle {
            Some(puzzle) => Ok(puzzle.clone()),
            None if self.layout.is_some() && !self.is_played() => Err(Error::no_start()),
            None => self.to_game()?.flagged_position(),
        }
    }

    /// Refuses a record that lacks what is wanted. Where clues are wanted, a game is given its position.
    pub(super) fn having(self, wanted: Content) -> Result<Self> {
        match wanted {
            Content::Puzzles if self.puzzle.is_none() && self.actions.is_some() => {
                Ok(Self { puzzle: Some(self.position()?), ..self })
            }
            Content::Layouts if self.layout.is_none() && self.fatal.is_none() => Err(Error::found_clues()),
            Content::Puzzles if self.puzzle.is_none() => Err(Error::found_layout()),
            _ => Ok(self),
        }
    }
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..Self::default() }
    }
}

impl From<Layout> for Record {
    fn from(layout: Layout) -> Self {
        Self { layout: Some(layout), ..Self::default() }
    }
}

impl From<Board> for Record {
    fn from(board: Board) -> Self {
        Self { start: Some(board.start()), ..board.layout().clone().into() }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let layout = game.layout();
        let start = game.start().filter(|&start| !layout[start]);
        let actions = (!game.actions().is_empty()).then(|| game.actions().to_vec());
        let (firm_flags, time) = (game.has_firm_flags(), game.stop_time());
        Self { rules: Some(Rules::Mines), start, actions, firm_flags, time, ..layout.into() }
    }
}

/// The puzzle of these parts, under the rules that were stated or else those that the parts reveal.
pub(super) fn puzzle_of(rules: Option<Rules>, clues: Clues, total: Option<usize>) -> Result<Puzzle> {
    let rules = match rules {
        Some(rules) => rules,
        None if clues.cells().contains(&Some(9)) => Rules::Mosaic,
        None if total.is_some() => Rules::Mines,
        None => {
            return Err(Error::Unsuited(
                ErrorKind::RulesUnknown,
                "these clues do not reveal their rules".into(),
            ));
        }
    };
    Ok(Puzzle::new(rules, clues)?.with_total(total))
}

/// A record's `id`: any JSON value. It displays as one line that is safe on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "unknown"))]
pub struct Id(pub(super) String);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::Value::deserialize(deserializer).map(|value| Self(value.to_string()))
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self(serde_json::Value::from(name).to_string())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = serde_json::from_str::<String>(&self.0).unwrap_or_else(|_| self.0.clone());
        f.write_str(&crate::base::words::escaped(&text))
    }
}
