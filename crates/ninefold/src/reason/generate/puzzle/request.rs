//! What is asked of the generator, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::layouts;
use crate::base::{Difficulty, Error, Layout, Level, Limit, Pos, Result, Rules, Size};

const USUAL_SIDE: usize = 15;
/// Without trivial clues the chains of deduction are long, and thinning takes more than linear time.
const MOST_CELLS_SHUNNING: usize = 100 * 100;

/// What kind of puzzle to make. The default is a basic Mosaic of 15×15.
///
/// With no picture, a Mosaic hides rounded blobs that fill about half of it, and a Minesweeper has mines scattered
/// over about a quarter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PuzzleRequest {
    /// What the clues count. By default, Minesweeper's rules with a total and Mosaic's without.
    pub rules: Option<Rules>,
    /// The size, which a picture has of its own.
    pub size: Option<Size>,
    /// The solution, with as few cells changed as can be found. No Minesweeper clue sees inside a solid area of mines,
    /// so a picture that has one keeps it, and its puzzle comes with the total.
    pub picture: Option<Layout>,
    /// Exactly the reasoning that it needs. An expert puzzle stays within a person's reach: no step cites more than
    /// five clues.
    pub level: Option<Level>,
    /// In place of a level, a difficulty to meet within 0.5. The puzzle may have clues to spare, and no step cites more
    /// than five. A picture is changed only if it would be too hard even with all its clues or, in at most 2% of its
    /// cells, if no choice of clues was hard enough. Neither changes more than one cell for every ten of its rarer
    /// colour, unless no reasoning would recover it otherwise.
    pub difficulty: Option<Difficulty>,
    /// The number of filled cells, which the player is given. A picture must have just as many.
    pub mines: Option<usize>,
    /// Whether to refuse a picture rather than change any of its cells.
    pub exact: bool,
}

impl PuzzleRequest {
    /// A basic puzzle of this size.
    pub fn new(rules: Rules, rows: usize, cols: usize) -> Self {
        Self { rules: Some(rules), size: Some(Size::Shape(rows, cols)), ..Self::default() }
    }

    /// A basic puzzle that hides this picture.
    pub fn from_picture(rules: Rules, picture: Layout) -> Self {
        Self { rules: Some(rules), picture: Some(picture), ..Self::default() }
    }

    /// With this level, in place of any difficulty.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level: Some(level), difficulty: None, ..self }
    }

    /// With this difficulty, in place of any level.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { level: None, difficulty: Some(difficulty), ..self }
    }

    /// With the picture kept exactly, or not.
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// The rows and columns of the puzzle.
    pub fn sides(&self) -> (usize, usize) {
        let own = self.picture.as_ref().map(|picture| (picture.rows(), picture.cols()));
        own.unwrap_or(self.size.unwrap_or(Size::Width(USUAL_SIDE)).sides())
    }

    pub(super) fn plan(&self) -> Result<Plan<'_>> {
        let Self { size, ref picture, level, difficulty, mines: total, exact, .. } = *self;
        let ((rows, cols), picture) = (self.sides(), picture.as_ref());
        let clash = match size {
            _ if level.is_some() && difficulty.is_some() => "give a level or a difficulty, not both",
            _ if exact && picture.is_none() => "there is no picture to keep exactly",
            Some(size) if size != Size::Width(cols) && size != Size::Shape(rows, cols) => {
                "the picture is not of the size asked for"
            }
            _ => {
                let rules = self.rules.unwrap_or(if total.is_some() { Rules::Mines } else { Rules::Mosaic });
                let plan = Plan {
                    rules,
                    rows,
                    cols,
                    picture,
                    level: level.unwrap_or(Level::Basic),
                    difficulty,
                    total,
                    exact,
                };
                return plan.check().map(|()| plan);
            }
        };
        Err(Error::Invalid(clash.into()))
    }
}

/// A request that has been checked, with its defaults filled in.
pub(super) struct Plan<'a> {
    pub(super) rules: Rules,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) picture: Option<&'a Layout>,
    pub(super) level: Level,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) total: Option<usize>,
    pub(super) exact: bool,
}

impl Plan<'_> {
    fn check(&self) -> Result<()> {
        let Self { rules, rows, cols, level, .. } = *self;
        if rules.frame() != 0 {
            return Err(Error::Invalid(format!(
                "puzzles are made for mosaic and mines rules, not for {rules}"
            )));
        }
        if rows == 0 || cols == 0 {
            return Err(Error::Invalid("a puzzle needs at least one row and one column".to_owned()));
        }
        Limit::SearchCells.check(rows as u64, cols as u64)?;
        let (cells, drawn) = (rows * cols, self.picture.map(Layout::total));
        let reason = match (self.total, drawn) {
            (Some(total), _) if total > cells => format!("a total of {total} does not fit in {cells} cells"),
            (Some(total), Some(drawn)) if total != drawn => {
                format!("the picture has {drawn} filled cells, so its total cannot be {total}")
            }
            (Some(total), _) if level > Level::Basic && (total == 0 || total == cells) => {
                format!("a total of {total} decides every cell by itself, so the puzzle cannot be {level}")
            }
            // Beside such a total, each clue alone rules out all cells inside it, or all outside.
            (Some(total), _) if level == Level::Expert && (total == 1 || total + 1 == cells) => {
                format!("a total of {total} leaves only one cell to find, which never takes expert reasoning")
            }
            (_, Some(drawn)) if level > Level::Basic && self.exact && (drawn == 0 || drawn == cells) => {
                format!(
                    "a picture of one colour makes only basic puzzles, unless cells are changed for {level}"
                )
            }
            _ => return Ok(()),
        };
        Err(Error::Unattainable(reason))
    }

    /// The total that the player is given.
    pub(super) fn total_of(&self, layout: &Layout) -> Option<usize> {
        self.total.or(layouts::needs_total(self.rules, layout).then(|| layout.total()))
    }

    pub(super) fn shuns_trivial(&self) -> bool {
        self.picture.is_some() && self.rows * self.cols <= MOST_CELLS_SHUNNING
    }

    pub(super) fn changes_in(&self, solution: &Layout) -> Vec<Pos> {
        self.picture.iter().flat_map(|picture| picture.differences(solution)).collect()
    }

    fn total_in_words(&self) -> String {
        self.total.map(|total| format!(" with a total of {total}")).unwrap_or_default()
    }

    /// Why no layout could be made into a puzzle, of any difficulty.
    pub(super) fn unsolvable(&self) -> Error {
        let Self { rules, rows, cols, .. } = *self;
        Error::Unattainable(if self.exact && self.picture.is_some() {
            "even with every clue given, no reasoning recovers this picture unless cells are changed".into()
        } else {
            format!(
                "no {rules} puzzle of {cols}×{rows}{} turned up that has one solution",
                self.total_in_words()
            )
        })
    }

    /// Why the nearest puzzle will not do.
    pub(super) fn miss(&self, target: Difficulty, nearest: Difficulty) -> Error {
        let Self { rules, rows, cols, .. } = *self;
        let cause = match (&self.picture, nearest < target) {
            (Some(_), true) => "the picture is too small or too plain",
            (Some(_), false) => "the picture is too intricate",
            (None, true) if self.total.is_some() => "the grid is too small, or the total too extreme",
            (None, true) => "the grid is too small",
            (None, false) => "the grid offers too few moves at a time",
        };
        Error::Unattainable(format!(
            "no {rules} puzzle of {cols}×{rows} and difficulty {target} turned up, since {cause}; the nearest found is {nearest}"
        ))
    }

    /// Why all attempts at a level failed.
    pub(super) fn refusal(&self, attempts: usize) -> Error {
        let Self { rules, rows, cols, level, .. } = *self;
        let total = self.total_in_words();
        let cause = match self.picture {
            Some(_) if self.exact => "the picture is too plain for that level, and may not be changed",
            _ if self.total.is_some() => "the grid is too small for that level, or the total too extreme",
            _ => "the grid is too small for that level",
        };
        Error::Unattainable(format!(
            "no {level} {rules} puzzle of {cols}×{rows}{total} turned up in {attempts} attempts: {cause}"
        ))
    }
}
