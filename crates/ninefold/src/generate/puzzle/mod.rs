//! Puzzles with one solution, at a chosen level, with no clue to spare.
//!
//! A layout is drawn or given, and changed where even all its clues would not let the level's reasoning
//! finish. Then each clue is dropped in turn, unless the reasoning stalls without it. Fewer clues never
//! make a puzzle easier, so a clue that was needed stays needed, and one pass is enough. If easier
//! reasoning also finishes the result, it all starts again.

mod layouts;
mod polish;
mod repair;
mod request;
mod solver;
mod thin;

pub use self::request::PuzzleRequest;
use self::solver::{Goal, Solver};
use crate::logic::Logic;
use crate::random::Random;
use crate::{Budget, Error, Layout, Level, Pos, Puzzle, Result};

/// How often the layout is made rougher before a level is given up.
const ROUNDS: usize = 20;
/// How many expert puzzles are made in the hope of one whose every clue is needed for uniqueness.
const POLISHINGS: usize = 4;
/// What the generator holds, with its proof.
const BYTES_PER_SITE: usize = 320;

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
/// The time is about linear in the cells where a picture has plain areas. On noise or a dither, long chains
/// of deduction rest on each clue, and it grows faster.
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
/// [`Rules::Framed`](crate::Rules::Framed) or a side of 0, [`Error::TooLarge`] past
/// [`Limit::SearchCells`](crate::Limit::SearchCells), and [`Error::Stopped`] or [`Error::OutOfMemory`]
/// if the budget runs out.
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

impl From<GeneratedPuzzle> for crate::format::Record {
    fn from(made: GeneratedPuzzle) -> Self {
        Self {
            layout: Some(made.solution),
            level: Some(made.level),
            changed: Some(made.changed),
            ..made.puzzle.into()
        }
    }
}
