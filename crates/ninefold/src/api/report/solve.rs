//! A verdict with its solutions, and on request the forced cells or a list.

use serde::{Deserialize, Serialize};

use super::{Answer, Basis, Outcome, Report, Screen, Shortfall, Solvability, words};
use crate::base::words::plural;
use crate::base::{Budget, Error, Layout, Marks, Pos, Puzzle, Result};
use crate::engine::Verdict;
use crate::io::format::Record;

/// What a listed solution takes beside its cells, in the list and in a record that shows it.
const BYTES_PER_SOLUTION: usize = 256;
/// How many solutions are listed where no number is given.
const USUAL_LIMIT: u64 = 1000;

/// What [`solve`] finds beside the verdict. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SolveOptions {
    /// Whether to find the cells that all solutions share.
    pub forced: bool,
    /// Whether to list the solutions, up to the limit or else 1,000.
    pub all: bool,
    /// Lists up to this many solutions; with 0, as many as the budget's memory holds.
    pub limit: Option<u64>,
}

/// What [`solve`] found out about a puzzle that has a solution.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Solved {
    /// The puzzle.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// Never [`Solvability::Impossible`].
    pub verdict: Solvability,
    /// A solution.
    pub solution: Layout,
    /// A second one, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Layout>,
    /// The cells that all solutions share, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forced: Option<Marks>,
    /// The solutions, if a list was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<Layout>>,
    /// Whether that list has them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<Shortfall>,
}

/// Solves a puzzle with its marks as given, and proves whether the solution is the only one.
///
/// # Errors
/// As [`Record::position`]. A bound that is passed is part of the report.
pub fn solve(puzzle: impl Into<Record>, options: &SolveOptions, budget: &Budget) -> Result<Report<Solved>> {
    let record = puzzle.into();
    let (puzzle, mut basis) = (record.known()?, Basis::of(&record)?);
    let verdict = crate::engine::solve(&puzzle, budget);
    basis.own_up_to_flags(&puzzle, budget);
    let (name, cut) = (Solvability::from(&verdict), verdict.error());
    let (solution, other) = match verdict {
        Verdict::Unique(solution) | Verdict::Unknown(Some(solution), _) => (solution, None),
        Verdict::Multiple(solution, other) => (solution, Some(other)),
        unsolved => {
            let error = match unsolved {
                Verdict::Impossible(conflict) => Error::Impossible(conflict),
                _ => cut.unwrap_or(Error::Stopped),
            };
            return Ok(Report { outcome: Outcome::of_error(puzzle, error, budget)?, basis });
        }
    };
    let mut shortfall = cut.map(Shortfall::of).transpose()?;
    let limit = options.limit.or(options.all.then_some(USUAL_LIMIT)).filter(|_| shortfall.is_none());
    let (mut forced, mut solutions, mut complete) = (None, None, None);
    if shortfall.is_none() && options.forced {
        forced = Shortfall::unless_cut(crate::engine::forced(&puzzle, budget), &mut shortfall)?;
    }
    if let Some(limit) = limit {
        let has_all = list(&puzzle, limit, solutions.insert(Vec::new()), budget);
        complete = Some(Shortfall::unless_cut(has_all, &mut shortfall)? == Some(true));
    }
    let solved = Solved { puzzle, verdict: name, solution, other, forced, solutions, complete, shortfall };
    Ok(Report { outcome: Outcome::Answered(solved), basis })
}

/// Whether `listed` ends up with every solution.
fn list(puzzle: &Puzzle, limit: u64, listed: &mut Vec<Layout>, budget: &Budget) -> Result<bool> {
    // Each solution is held as a grid, and again in whatever shows it.
    let bytes = puzzle.rows() * (2 * puzzle.cols() + 4) + BYTES_PER_SOLUTION;
    for solution in crate::engine::solutions(puzzle, budget) {
        let solution = solution?;
        if listed.len() as u64 == limit && limit > 0 {
            return Ok(false);
        }
        budget.allow(bytes.saturating_mul(listed.len() + 1))?;
        listed.push(solution);
    }
    Ok(true)
}

impl Solved {
    /// The line above a further solution, which keeps it from being read as part of the first.
    pub const ANOTHER: &str = "multiple; another solution:\n";

    /// The solutions to show: those listed, or else none beside the forced cells, or else those of the verdict.
    pub fn shown(&self) -> Vec<&Layout> {
        match (&self.solutions, &self.forced) {
            (Some(listed), _) => listed.iter().collect(),
            (None, Some(_)) => Vec::new(),
            (None, None) => [&self.solution].into_iter().chain(&self.other).collect(),
        }
    }
}

impl Answer for Solved {
    fn heading(&self) -> String {
        match self.verdict {
            Solvability::Unique => "One solution".into(),
            Solvability::Multiple => "Several solutions".into(),
            _ => "A solution".into(),
        }
    }

    fn summary(&self) -> Vec<String> {
        let verdict = match (&self.other, self.verdict) {
            (Some(other), _) => {
                format!(
                    "multiple solutions; two of them differ at {}",
                    words::list(&self.solution.differences(other))
                )
            }
            (_, Solvability::Unknown) => "unknown: this is a solution, but it may not be the only one".into(),
            (_, verdict) => verdict.to_string(),
        };
        let count = self.solutions.as_ref().map(|listed| {
            let extent = if self.complete == Some(true) { "in all" } else { "listed, and there may be more" };
            format!("{} {extent}", plural(listed.len(), "solution"))
        });
        [verdict].into_iter().chain(count).collect()
    }

    fn text(&self, _: Screen) -> String {
        let start = if self.verdict == Solvability::Unknown { "unknown\n" } else { "" };
        let between = if self.solutions.is_some() { "\n".into() } else { format!("\n{}", Self::ANOTHER) };
        let grids =
            self.forced.iter().map(Marks::to_string).chain(self.shown().into_iter().map(Layout::to_string));
        // Into one string as they come, since a list may fill half the memory that is allowed.
        grids
            .enumerate()
            .fold(start.into(), |text, (index, grid)| text + if index > 0 { &between } else { "" } + &grid)
    }

    fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }

    /// Where two solutions differ.
    fn places(&self) -> Vec<Pos> {
        let cells = self.other.iter().flat_map(|other| self.solution.differences(other));
        cells.map(|cell| self.puzzle.clue_over(cell)).collect()
    }
}
