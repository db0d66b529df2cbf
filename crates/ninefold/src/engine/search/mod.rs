//! What deduction leaves: solutions, uniqueness, forced cells and conflicts.
//!
//! A question starts with a `Remainder`: deduction runs to its end, and the solver in `sat` finds
//! one layout that meets the clues. All else is local change to that layout, except for the total,
//! which `total` meets or refutes. `schedule` says how long each method may try. Only `argument` sets
//! the solver up without deduction, since it must be able to leave any clue out.

mod argument;
mod conflict;
mod correct;
mod equations;
mod excerpt;
mod failure;
mod forced;
mod linear;
mod list;
mod packing;
mod prices;
mod remainder;
mod sat;
mod schedule;
mod tile;
mod total;
mod weighted;

pub(crate) use self::argument::needed_clues;
pub(crate) use self::conflict::needed_with_total;
pub use self::correct::Correction;
pub(crate) use self::correct::corrections;
use self::failure::Failure;
use self::list::List;
use self::remainder::Remainder;
use crate::base::{Budget, Conflict, Error, ErrorKind, Layout, Marks, Puzzle, Result};

/// How many solutions a puzzle has, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This solution, and provably no other.
    Unique(Layout),
    /// Two different solutions. There may be more.
    Multiple(Layout, Layout),
    /// No solution, because these parts cannot hold together.
    Impossible(Conflict),
    /// No verdict, with a solution if one was found. The cause is [`ErrorKind::Stopped`] or
    /// [`ErrorKind::OutOfMemory`] if the [`Budget`] ran out, and [`ErrorKind::Internal`] for a fault of ours.
    Unknown(Option<Layout>, ErrorKind),
}

impl Verdict {
    /// Why it is unknown, if it is.
    pub(crate) fn error(&self) -> Option<Error> {
        match self {
            Self::Unknown(_, ErrorKind::Stopped) => Some(Error::Stopped),
            Self::Unknown(_, ErrorKind::OutOfMemory) => Some(Error::OutOfMemory),
            Self::Unknown(..) => Some(Error::Internal("the search failed a check of its own work")),
            _ => None,
        }
    }

    /// The first solution, if one was found.
    pub(crate) fn solution(&self) -> Option<&Layout> {
        match self {
            Self::Unique(layout) | Self::Multiple(layout, _) => Some(layout),
            Self::Unknown(layout, _) => layout.as_ref(),
            Self::Impossible(_) => None,
        }
    }
}

/// Solves a puzzle, and proves whether the solution is the only one.
///
/// The same puzzle always gives the same solutions. A conflict is minimal unless the budget ran out
/// while it was being shrunk, or the work stalled with over 400 parts left, as it can with a wrong clue in
/// a large picture of period 3. [`Conflict::minimal`] tells.
///
/// ```
/// use ninefold::{Budget, Grid, Puzzle, Rules, Verdict, solve};
///
/// let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows(["1.1", "...", "0.0"])?)?;
/// let Verdict::Unique(layout) = solve(&puzzle, &Budget::default()) else { panic!() };
/// assert_eq!(layout.to_rows(), [".X.", "...", "..."]);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Verdict {
    let mut list = match Remainder::new(puzzle, None, budget) {
        Ok(remainder) => List::new(remainder),
        Err(Failure::Refuted(near)) => return Verdict::Impossible(conflict::minimal(puzzle, near, budget)),
        Err(Failure::OverBudget(error)) => return Verdict::Unknown(None, error.kind()),
    };
    let mut next = || list.next(budget)?.map(|layout| checked(puzzle, layout)).transpose();
    let first = match next() {
        Ok(Some(first)) => first,
        Ok(None) => return Verdict::Impossible(conflict(puzzle, budget)),
        Err(error) => return Verdict::Unknown(None, error.kind()),
    };
    match next() {
        Ok(Some(second)) => Verdict::Multiple(first, second),
        Ok(None) => Verdict::Unique(first),
        Err(error) => Verdict::Unknown(Some(first), error.kind()),
    }
}

/// The cells that all solutions share, the puzzle's own marks included. The others are `None`.
///
/// Fails with [`Error::Impossible`] if there is no solution; [`Error::Stopped`] or [`Error::OutOfMemory`] if the
/// budget runs out.
pub(crate) fn forced(puzzle: &Puzzle, budget: &Budget) -> Result<Marks> {
    let near = match Remainder::new(puzzle, None, budget) {
        Ok(remainder) => match forced::shared_cells(remainder, budget)? {
            Some(marks) => return Ok(marks),
            None => None,
        },
        Err(Failure::Refuted(near)) => near,
        Err(Failure::OverBudget(error)) => return Err(error),
    };
    Err(Error::Impossible(conflict::minimal(puzzle, near, budget)))
}

/// Every solution once, each found only when asked for. The order is always the same, and begins
/// with the solutions that [`solve`] gives. An error is the last item.
pub(crate) fn solutions(puzzle: &Puzzle, budget: &Budget) -> impl Iterator<Item = Result<Layout>> {
    let mut list = None;
    let mut advance = move || {
        budget.check()?;
        let list = match &mut list {
            Some(list) => list,
            unmade => unmade.insert(List::of(puzzle, None, budget)?),
        };
        let Some(list) = list else { return Ok(None) };
        list.next(budget)?.map(|layout| checked(puzzle, layout)).transpose()
    };
    let mut has_failed = false;
    std::iter::from_fn(move || advance().transpose())
        .take_while(move |item| !std::mem::replace(&mut has_failed, item.is_err()))
}

/// Any one solution, or `None` if there is provably none.
pub(crate) fn find_solution(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Layout>> {
    find_solution_near(puzzle, None, budget)
}

/// The same, but the search starts from `hint`.
pub(crate) fn find_solution_near(
    puzzle: &Puzzle,
    hint: Option<&Layout>,
    budget: &Budget,
) -> Result<Option<Layout>> {
    let Some(mut list) = List::of(puzzle, hint, budget)? else { return Ok(None) };
    list.next(budget)?.map(|layout| checked(puzzle, layout)).transpose()
}

/// Why a puzzle that is known to have no solution has none.
pub(crate) fn conflict(puzzle: &Puzzle, budget: &Budget) -> Conflict {
    conflict::minimal(puzzle, None, budget)
}

/// No input can fail this check, only a fault in the search. No answer is better than a wrong one.
fn checked(puzzle: &Puzzle, layout: Layout) -> Result<Layout> {
    if puzzle.is_solved_by(&layout) {
        Ok(layout)
    } else {
        Err(Error::Internal("the search found a layout that is no solution"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Grid, Rules};

    #[test]
    fn a_wrong_solution_is_a_fault_of_ours_and_no_bound() {
        let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows(["1."]).unwrap()).unwrap();
        assert_eq!(
            checked(&puzzle, Grid::from_rows([".."]).unwrap()).unwrap_err().kind(),
            ErrorKind::Internal
        );
    }
}
