//! What one item of a file holds.

use std::fmt;

use crate::{Board, Error, Layout, Level, Pos, Puzzle, Result, Rules};

pub(super) const FOUND_CLUES: &str = "expected a layout, found clues, which `ninefold solve` reads";
pub(super) const FOUND_LAYOUT: &str = "expected clues, found a layout, which `ninefold count` reads";

/// What a format holds, or what a caller wants from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// The seed that it was made from.
    pub seed: Option<u64>,
    /// The pixels that were changed to make it from a picture.
    pub changed: Option<Vec<Pos>>,
}

impl Record {
    /// Its puzzle.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it has only a layout.
    pub fn into_puzzle(self) -> Result<Puzzle> {
        self.puzzle.ok_or_else(|| Error::Invalid(FOUND_LAYOUT.into()))
    }

    /// Its layout.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it has only clues.
    pub fn into_layout(self) -> Result<Layout> {
        self.layout.ok_or_else(|| Error::Invalid(FOUND_CLUES.into()))
    }

    /// Refuses a record that lacks what is wanted.
    pub(super) fn having(self, wanted: Content) -> Result<Self> {
        match wanted {
            Content::Layouts if self.layout.is_none() => Err(Error::Invalid(FOUND_CLUES.into())),
            Content::Puzzles if self.puzzle.is_none() => Err(Error::Invalid(FOUND_LAYOUT.into())),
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

/// A record's `id`: any JSON value. It displays as one line that is safe on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id(pub(super) String);

impl Id {
    /// The value as JSON text on one line.
    pub fn as_json(&self) -> &str {
        &self.0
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
        f.write_str(&crate::text::escaped(&text))
    }
}
