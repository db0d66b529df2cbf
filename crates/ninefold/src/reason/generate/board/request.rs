//! What board is asked for, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::Deal;
use crate::base::model::named_variants;
use crate::base::{Board, Difficulty, Error, Grid, Level, Limit, Pos, Result, Size};
use crate::reason::explain::Pattern;

/// One of the classic sizes, with its number of mines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Preset {
    /// 9 rows of 9, with 10 mines.
    #[default]
    Beginner,
    /// 16 rows of 16, with 40 mines.
    Intermediate,
    /// 16 rows of 30, with 99 mines.
    Expert,
}

named_variants!(Preset, "preset");

/// What [`board`](super::board) to make. The default is a beginner's that needs no guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct BoardRequest {
    /// A classic size and number of mines.
    pub preset: Option<Preset>,
    /// Any other size, which needs a number of mines.
    pub size: Option<Size>,
    /// The number of mines, in place of the preset's.
    pub mines: Option<usize>,
    /// The first click, by default the centre.
    pub start: Option<Pos>,
    /// How the mines are laid.
    pub deal: Deal,
    /// The simplest reasoning that clears it. With no level, difficulty or pattern, any fair board will do.
    pub level: Option<Level>,
    /// Its difficulty, to within 0.5.
    pub difficulty: Option<Difficulty>,
    /// A pattern without which it cannot be cleared. It needs nothing else beyond two numbers at a time.
    pub pattern: Option<Pattern>,
}

/// What a fair board must be besides.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Level(Level),
    Difficulty(Difficulty),
    Pattern(Pattern),
}

impl From<Preset> for BoardRequest {
    fn from(preset: Preset) -> Self {
        Self { preset: Some(preset), ..Self::default() }
    }
}

impl BoardRequest {
    /// A board of this size and number of mines.
    pub fn new(rows: usize, cols: usize, mines: usize) -> Self {
        Self { size: Some(Size::Shape(rows, cols)), mines: Some(mines), ..Self::default() }
    }

    /// [`Preset::Beginner`]
    pub fn beginner() -> Self {
        Preset::Beginner.into()
    }

    /// [`Preset::Intermediate`]
    pub fn intermediate() -> Self {
        Preset::Intermediate.into()
    }

    /// [`Preset::Expert`]
    pub fn expert() -> Self {
        Preset::Expert.into()
    }

    /// With this first click.
    #[must_use]
    pub fn with_start(self, start: Pos) -> Self {
        Self { start: Some(start), ..self }
    }

    pub(super) fn aim(&self) -> Result<Option<Aim>> {
        let aims = [
            self.level.map(Aim::Level),
            self.difficulty.map(Aim::Difficulty),
            self.pattern.map(Aim::Pattern),
        ];
        let cause = match Vec::from_iter(aims.into_iter().flatten())[..] {
            [] => return Ok(None),
            [aim] if self.deal == Deal::Fair => return Ok(Some(aim)),
            [_] => {
                "a level, a difficulty or a pattern is for the fair deal; any other board may need a guess"
            }
            _ => "give only one of a level, a difficulty and a pattern",
        };
        Err(Error::Invalid(cause.into()))
    }

    /// The board before any mine is laid, and the number to lay.
    pub(super) fn empty_board(&self) -> Result<(Board, usize)> {
        let invalid = |cause: &str| Err(Error::Invalid(cause.into()));
        let ((rows, cols), usual) = match (self.size, self.preset) {
            (Some(_), Some(_)) => return invalid("give a preset or a size, not both"),
            (Some(size), None) => (size.sides(), None),
            (None, None | Some(Preset::Beginner)) => ((9, 9), Some(10)),
            (None, Some(Preset::Intermediate)) => ((16, 16), Some(40)),
            (None, Some(Preset::Expert)) => ((16, 30), Some(99)),
        };
        let Some(mines) = self.mines.or(usual) else {
            return invalid("a board of a given size needs its number of mines");
        };
        if rows == 0 || cols == 0 {
            return invalid("a board needs at least one row and one column");
        }
        Limit::SearchCells.check(rows as u64, cols as u64)?;
        let start = self.start.unwrap_or(Pos::new(rows / 2, cols / 2));
        let board = Board::new(Grid::filled(rows, cols, false), start)?;
        let room = rows * cols - self.deal.spared(&board).len();
        if mines > room {
            let spared = if self.deal == Deal::Safe { "a safe start" } else { "an opening" };
            return Err(Error::Unattainable(format!(
                "a {cols}x{rows} board with {spared} at {start} has room for {room} mines, not {mines}"
            )));
        }
        Ok((board, mines))
    }
}
