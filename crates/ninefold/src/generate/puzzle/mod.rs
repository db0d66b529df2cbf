//! Puzzles with one solution, at a chosen level, with no clue to spare.
//!
//! A layout is drawn or given, and changed where even all its clues would not let the level's reasoning
//! finish. Then each clue is dropped in turn, unless the reasoning stalls without it. Fewer clues never
//! make a puzzle easier, so a clue that was needed stays needed, and one pass is enough. If easier
//! reasoning also finishes the result, it all starts again.

mod layouts;
mod polish;
mod repair;
mod solver;
mod thin;

use self::solver::{Goal, Solver};
use crate::logic::Logic;
use crate::random::Random;
use crate::{Budget, Error, Layout, Level, Limit, Pos, Puzzle, Result, Rules};

/// How often the layout is made rougher before a level is given up.
const ROUNDS: usize = 20;
/// How many expert puzzles are made in the hope of one whose every clue is needed for uniqueness.
const POLISHINGS: usize = 4;
/// What the generator holds, with its proof.
const BYTES_PER_SITE: usize = 320;

/// What kind of puzzle to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleRequest {
    rules: Rules,
    rows: usize,
    cols: usize,
    picture: Option<Layout>,
    level: Level,
    total: Option<usize>,
    exact: bool,
}

impl PuzzleRequest {
    /// A basic puzzle of this size. A Mosaic hides rounded blobs that fill about half of it, and a
    /// Minesweeper has mines scattered over about a quarter.
    pub fn new(rules: Rules, rows: usize, cols: usize) -> Self {
        Self { rules, rows, cols, picture: None, level: Level::Basic, total: None, exact: false }
    }

    /// A basic puzzle whose solution is `picture`, with as few cells changed as can be found.
    ///
    /// No Minesweeper clue sees inside a solid area of mines. A picture that has one keeps it, and its
    /// puzzle comes with the total.
    pub fn from_picture(rules: Rules, picture: Layout) -> Self {
        let blank = Self::new(rules, picture.rows(), picture.cols());
        Self { picture: Some(picture), ..blank }
    }

    /// Asks for exactly this level.
    ///
    /// An expert puzzle stays within a person's reach: as [`explain`](crate::explain()) tells it, no step
    /// cites more than five clues.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Asks for this many filled cells, and gives the player the number. A picture must have just as many.
    #[must_use]
    pub fn with_total(self, total: usize) -> Self {
        Self { total: Some(total), ..self }
    }

    /// Refuses a picture rather than change any of its cells.
    #[must_use]
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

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
        let (cells, drawn) = (rows * cols, self.picture.as_ref().map(Layout::total));
        let reason = match (self.total, drawn) {
            (Some(total), _) if total > cells => format!("a total of {total} does not fit in {cells} cells"),
            (Some(total), Some(drawn)) if total != drawn => {
                format!("the picture has {drawn} filled cells, so its total cannot be {total}")
            }
            (Some(total), _) if level > Level::Basic && (total == 0 || total == cells) => {
                format!("a total of {total} decides every cell by itself, so the puzzle cannot be {level}")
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

    /// Why all attempts failed.
    fn refusal(&self, attempts: usize) -> Error {
        let Self { rules, rows, cols, level, .. } = *self;
        let total = self.total.map(|total| format!(" with a total of {total}")).unwrap_or_default();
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

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// The clues, and the total if the player is given it.
    pub puzzle: Puzzle,
    /// The solution.
    pub solution: Layout,
    /// The level, which is the one asked for.
    pub level: Level,
    /// The cells in which the solution differs from the picture, row by row. Empty with no picture.
    pub changed: Vec<Pos>,
}

/// Makes a puzzle with one solution, at exactly the level asked, with no clue to spare: without any one of
/// them, that level's reasoning no longer finishes. For an expert puzzle that means several solutions,
/// or a step of more than five clues, or, above 1,024 cells, a case argument that rests on the total.
///
/// ```
/// use ninefold::generate::{self, PuzzleRequest};
/// use ninefold::{Budget, Grid, Level, Rules};
///
/// let cup = Grid::from_rows([".......", "XXXXX..", "XXXXXXX", "XXXXX.X", "XXXXXXX", ".XXX..."])?;
/// let request = PuzzleRequest::from_picture(Rules::Mosaic, cup.clone()).with_level(Level::Advanced);
/// let made = generate::puzzle(&request, 7, &Budget::default())?;
/// assert_eq!(made.solution, cup);
/// assert_eq!(ninefold::explain(&made.puzzle, &Budget::default()).level, Some(Level::Advanced));
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::Unattainable`] with the reason if the request cannot be met, [`Error::Invalid`] for
/// [`Rules::Framed`] or a side of 0, [`Error::TooLarge`] past [`Limit::SearchCells`], and [`Error::Stopped`]
/// or [`Error::OutOfMemory`] if the budget runs out.
pub fn puzzle(request: &PuzzleRequest, seed: u64, budget: &Budget) -> Result<GeneratedPuzzle> {
    request.check()?;
    let PuzzleRequest { rules, rows, cols, level, .. } = *request;
    budget.allow(Logic::bytes(rows, cols, BYTES_PER_SITE))?;
    let mut random = Random::new(seed);
    // Small grids are cheap to try, and are the ones on which a level is rare.
    let patience = (60_000 / (rows * cols)).clamp(2, 200);
    let attempts = patience * ROUNDS;
    for attempt in 0..attempts {
        budget.check()?;
        let mut layout = layouts::draw(request, attempt / patience, &mut random);
        let total = request.total.or(layouts::needs_total(rules, &layout).then(|| layout.total()));
        let goal = Goal { rules, level, total };
        let fixed = request.exact && request.picture.is_some();
        if fixed && attempt == 0 && !Solver::closed(goal, &layout, budget)?.finishes(budget)? {
            return Err(Error::Unattainable(format!(
                "even with every clue given, {level} reasoning cannot recover this picture unless cells are changed"
            )));
        }
        if (fixed || repair::make_solvable(goal, &mut layout, &mut random, budget)?)
            && let Some(puzzle) = hide(goal, &layout, &mut random, budget)?
        {
            let changed = request.picture.iter().flat_map(|picture| picture.differences(&layout)).collect();
            return Ok(GeneratedPuzzle { puzzle, solution: layout, level, changed });
        }
    }
    Err(request.refusal(attempts))
}

/// A puzzle whose solution is `layout`, unless it comes out too easy.
fn hide(goal: Goal, layout: &Layout, random: &mut Random, budget: &Budget) -> Result<Option<Puzzle>> {
    let polished = goal.level == Level::Expert && layout.cells().len() <= polish::MOST_CELLS;
    let mut found = None;
    for _ in 0..POLISHINGS {
        let mut puzzle =
            Puzzle::new(goal.rules, thin::clues(goal, layout, random, budget)?)?.with_total(goal.total);
        if is_easier_than(&puzzle, goal.level, budget)? {
            break;
        }
        // With a total, a count over dozens of clues often stands in for one, so hoping is in vain.
        if !polished || polish::polish(&mut puzzle, budget)? || goal.total.is_some() {
            return Ok(Some(puzzle));
        }
        found = Some(puzzle);
    }
    Ok(found)
}

fn is_easier_than(puzzle: &Puzzle, level: Level, budget: &Budget) -> Result<bool> {
    let Some(&easier) = Level::ALL.iter().rfind(|&&other| other < level) else { return Ok(false) };
    let Ok(mut logic) = Logic::new(puzzle) else { return Ok(false) };
    Ok(logic.propagate(easier, budget)?.is_none() && logic.is_decided())
}
