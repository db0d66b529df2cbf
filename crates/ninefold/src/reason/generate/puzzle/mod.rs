//! Puzzles with one solution, at a chosen level, with no clue to spare; or, by `aim`, of a chosen difficulty.
//!
//! A layout is drawn or given, and changed where even all its clues would not let the level's reasoning
//! finish. Then each clue is dropped in turn, unless the reasoning stalls without it. Fewer clues never
//! make a puzzle easier, so a clue that was needed stays needed, and one pass is enough. If easier
//! reasoning also finishes the result, it all starts again.

mod aim;
mod layouts;
mod polish;
mod proof;
mod repair;
mod request;
mod solver;
mod thin;

use self::request::Plan;
pub use self::request::PuzzleRequest;
use self::solver::{Goal, Solver};
use crate::base::random::Random;
use crate::base::{Budget, Difficulty, Error, Layout, Level, Pos, Puzzle, Result};
use crate::engine::logic::Logic;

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
    /// The simplest reasoning that finishes it.
    pub level: Level,
    /// Its difficulty, if one was asked for.
    pub difficulty: Option<Difficulty>,
    /// The cells in which the solution differs from the picture, row by row. Empty with no picture.
    pub changed: Vec<Pos>,
    /// Why the difficulty that was asked for is out of reach, if it is. This is then the nearest puzzle found.
    pub miss: Option<String>,
}

/// Makes a puzzle with one solution, at exactly the level asked, with no clue to spare: without any one of
/// them, that level's reasoning no longer finishes. For an expert puzzle that means several solutions,
/// or a step of more than five clues, or, above 1,024 cells, a case argument that rests on the total.
/// A request [for a difficulty](PuzzleRequest::with_difficulty) is met within 0.5 instead, or else the nearest puzzle
/// comes with a [`miss`](GeneratedPuzzle::miss).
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
/// assert_eq!(made.level, Level::Advanced);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::Unattainable`] with the reason if the request cannot be met, [`Error::Invalid`] for
/// [`Rules::Framed`](crate::Rules::Framed) or a side of 0, [`Error::TooLarge`] past
/// [`Limit::SearchCells`](crate::Limit::SearchCells), and [`Error::Stopped`] or [`Error::OutOfMemory`]
/// if the budget runs out.
pub fn puzzle(request: &PuzzleRequest, seed: u64, budget: &Budget) -> Result<GeneratedPuzzle> {
    let request = &request.plan()?;
    budget.allow(Logic::bytes(request.rows, request.cols, BYTES_PER_SITE))?;
    let random = &mut Random::new(seed);
    let Some(target) = request.difficulty else { return at_level(request, random, budget) };
    let made = aim::nearest(request, target, random, budget)?;
    let missed = made.difficulty.filter(|found| found.above(target).abs() > aim::TOLERANCE);
    Ok(GeneratedPuzzle { miss: missed.map(|nearest| request.miss(target, nearest).to_string()), ..made })
}

fn at_level(request: &Plan, random: &mut Random, budget: &Budget) -> Result<GeneratedPuzzle> {
    let Plan { rules, rows, cols, level, .. } = *request;
    // Small grids are cheap to try, and are the ones on which a level is rare.
    let patience = (60_000 / (rows * cols)).clamp(2, 200);
    let attempts = patience * ROUNDS;
    for attempt in 0..attempts {
        budget.check()?;
        let mut layout = layouts::draw(request, attempt / patience, random);
        let goal = Goal::new(rules, level, request.total_of(&layout));
        let goal = Goal { shuns_trivial: request.shuns_trivial(), ..goal };
        let fixed = request.exact && request.picture.is_some();
        if fixed && attempt == 0 && !Solver::closed(goal, &layout, budget)?.finishes(budget)? {
            return Err(Error::Unattainable(format!(
                "even with every clue given, {level} reasoning cannot recover this picture unless cells are changed"
            )));
        }
        if (fixed || repair::make_solvable(goal, &mut layout, random, budget)?)
            && let Some(puzzle) = hide(goal, &layout, random, budget)?
        {
            let changed = request.changes_in(&layout);
            return Ok(GeneratedPuzzle {
                puzzle,
                solution: layout,
                level,
                difficulty: None,
                changed,
                miss: None,
            });
        }
    }
    Err(request.refusal(attempts))
}

/// A puzzle whose solution is `layout`, unless it comes out too easy.
fn hide(goal: Goal, layout: &Layout, random: &mut Random, budget: &Budget) -> Result<Option<Puzzle>> {
    let polished = goal.level() == Level::Expert && layout.cells().len() <= polish::MOST_CELLS;
    let mut found = None;
    for _ in 0..POLISHINGS {
        let mut puzzle = Puzzle::new(goal.rules, thin::thinned(goal, layout, random, budget)?.clues(layout))?
            .with_total(goal.total);
        if is_easier_than(&puzzle, goal.level(), budget)? {
            break;
        }
        // With a total, a count over dozens of clues often stands in for one, so another attempt would fare no better.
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
