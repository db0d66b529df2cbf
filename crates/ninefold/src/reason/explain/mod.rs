//! Reasoned steps: a whole explanation, one hint, or a board played out.

mod cases;
mod chain;
mod difficulty;
mod evidence;
mod play;
mod reasoner;
mod safe;
mod step;
mod subpuzzle;
mod wording;

pub(crate) use cases::{Case, SHORT_CASE, ShortCases};
pub(crate) use difficulty::DifficultyScore;
pub(crate) use play::play;

pub(crate) use safe::{Insight, Knowledge, hint_for};
pub use safe::{Pattern, Technique, Took};
pub(crate) use step::StepLine;
pub use step::{Step, StepKind};

use self::reasoner::Reasoner;
use crate::base::{Budget, Error, Level, Marks, Pos, Puzzle, Result};
use crate::engine::Verdict;
use crate::engine::search::{conflict, find_solution, solve};

/// The way from a puzzle's clues and marks to everything that they force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// As [`solve`](crate::solve) gives it, but [`Verdict::Unknown`] whenever the budget cut the steps short.
    pub(crate) verdict: Verdict,
    /// The simplest reasoning that finishes the puzzle, if it has exactly one solution.
    pub(crate) level: Option<Level>,
    /// The steps, in order. An impossible puzzle has none.
    pub(crate) steps: Vec<Step>,
    /// What is known after the last step. With several solutions, that is all they have in common.
    pub(crate) known: Marks,
}

/// Explains a puzzle step by step, and grades it.
///
/// Each step is of the simplest kind on offer: one clue, the total alone, two overlapping clues, a
/// clue with the total, and last a case argument. Where five clues or fewer decide any cell, a case
/// argument cites the fewest possible; beyond that, none of the clues that it cites can be left out. The
/// work for those is bounded, and where it runs out one step that is not [minimal](Step::is_minimal) decides the rest.
pub(crate) fn explain(puzzle: &Puzzle, budget: &Budget) -> Explanation {
    let unexplained =
        |verdict| Explanation { verdict, level: None, steps: Vec::new(), known: puzzle.marks().clone() };
    let mut reasoner = match Reasoner::new(puzzle, budget) {
        Ok(Some(reasoner)) => reasoner,
        Ok(None) => return unexplained(solve(puzzle, budget)),
        Err(error) => return unexplained(Verdict::Unknown(None, error.kind())),
    };
    let mut steps = Vec::new();
    let mut verdict = match reasoner.plain_steps(&mut steps, budget) {
        Ok(()) if reasoner.is_finished() => Verdict::Unique(reasoner.known().map(|&cell| cell == Some(true))),
        Err(error @ (Error::Stopped | Error::OutOfMemory)) => Verdict::Unknown(None, error.kind()),
        _ => solve(puzzle, budget),
    };
    match &verdict {
        Verdict::Impossible(_) => return unexplained(verdict),
        Verdict::Unique(solution) | Verdict::Multiple(solution, _) => {
            let unique = matches!(verdict, Verdict::Unique(_));
            if let Err(error) = reasoner.remaining_steps(solution, unique, &mut steps, budget) {
                verdict = Verdict::Unknown(Some(solution.clone()), error.kind());
            }
        }
        _ => {}
    }
    let level = matches!(verdict, Verdict::Unique(_)).then(|| step::level_of(&steps));
    Explanation { verdict, level, steps, known: reasoner.known() }
}

/// What to tell a player who is stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// No solution has these marks. They are all the marks that go against what the clues force; or if there
    /// are none, marks that cannot stand together, so that at least one is wrong.
    WrongMarks(Vec<Pos>),
    /// The simplest next step.
    Step(Step),
    /// From [`hint_for`]: steps that prove mines, and last one that proves cells safe.
    Safe(Vec<Step>),
    /// Every cell is decided, and rightly.
    Solved,
    /// It is proved that the clues, marks and total force none of the undecided cells.
    Guess,
}

/// The one thing that a player should hear next: a wrong mark, or else the simplest step.
///
/// Fails with [`Error::Impossible`] if the clues and total have no solution whatever the marks, and
/// [`Error::Stopped`] or [`Error::OutOfMemory`] if the budget runs out.
pub(crate) fn hint(puzzle: &Puzzle, budget: &Budget) -> Result<Hint> {
    budget.check()?;
    let (Some(solution), Some(mut reasoner)) =
        (find_solution(puzzle, budget)?, Reasoner::new(puzzle, budget)?)
    else {
        return wrong_marks(puzzle, budget).map(Hint::WrongMarks);
    };
    if reasoner.is_finished() {
        return Ok(Hint::Solved);
    }
    Ok(reasoner.step(&solution, budget)?.map_or(Hint::Guess, Hint::Step))
}

/// The marks to blame in a puzzle that has no solution.
fn wrong_marks(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Pos>> {
    let unmarked = puzzle.clone().with_marks(puzzle.marks().map(|_| None))?;
    let forced = crate::engine::forced(&unmarked, budget)?;
    let is_wrong = |&(pos, &mark): &(Pos, &Option<bool>)| mark.is_some_and(|mark| forced[pos] == Some(!mark));
    let wrong: Vec<Pos> = puzzle.marks().iter().filter(is_wrong).map(|(pos, _)| pos).collect();
    if !wrong.is_empty() {
        return Ok(wrong);
    }
    let conflict = conflict(puzzle, budget);
    if !conflict.minimal {
        budget.check()?;
    }
    // A mark that the clues force is right, even where a conflict rests on it.
    Ok(conflict.marks.into_iter().filter(|&pos| forced[pos].is_none()).collect())
}
