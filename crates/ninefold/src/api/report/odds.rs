//! Each cell's odds, and what they advise.

use serde::{Deserialize, Serialize, Serializer};

use super::basis::trusts;
use super::words::named_cells;
use super::{Answer, Basis, Impossible, Outcome, Report, Screen, Shortfall, Solvability};
use crate::base::words::plural;
use crate::base::{Budget, Error, Grid, Pos, Puzzle, Result, Rules, Side};
use crate::io::format::Record;
use crate::play::guess::Percent;
use crate::reason::odds::chances;
use crate::reason::{LayoutCount, Odds, count_layouts};

/// How [`odds`] finds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct OddsOptions {
    /// Whether to count the layouts that fit, exactly.
    pub exact: bool,
    /// Whether filled marks count as facts. By default a Minesweeper's flags do not, and any other puzzle's marks do.
    pub trust_flags: Option<bool>,
    /// With no total, each cell's chance of being filled before the clues are seen.
    pub density: Option<f64>,
}

/// What [`odds`] found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Chances {
    /// The puzzle, without any flag that was not proved or trusted.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// Whether one layout fits, or several.
    pub verdict: Solvability,
    /// Each cell's probability of being filled.
    pub odds: Odds,
    /// Where no cell is certainly empty and there are odds, the first of those least likely to be filled.
    pub safest_guess: Option<Pos>,
    /// How many layouts fit, if that was asked for and the whole board is in view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layouts: Option<LayoutCount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<Shortfall>,
}

/// Finds each cell's exact probability of being filled. A Minesweeper with neither a total nor a density has no odds,
/// and gets only its certain cells.
///
/// ```
/// use ninefold::report::{self, OddsOptions};
/// use ninefold::{Budget, Grid, Puzzle, Rules};
///
/// // One mine is beside the clue, so the other is in one of the last four cells.
/// let position = Puzzle::new(Rules::Mines, Grid::from_rows([".1....."])?)?.with_total(2);
/// let report = report::odds(position, &OddsOptions::default(), &Budget::default())?;
/// assert_eq!(report.answer().unwrap().odds.grid().cells(), [0.5, 0.0, 0.5, 0.25, 0.25, 0.25, 0.25]);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// As [`Record::position`], and [`Error::Invalid`] for a density that is no chance. A bound that is passed is part of
/// the report.
pub fn odds(position: impl Into<Record>, options: &OddsOptions, budget: &Budget) -> Result<Report<Chances>> {
    if let Some(density) = options.density.filter(|&density| !(0.0 < density && density < 1.0)) {
        return Err(Error::Invalid(format!(
            "expected a density above 0 and below 1, such as 0.2, found {density}"
        )));
    }
    let record = position.into();
    let (mut puzzle, mut basis) = (record.undoubted()?, Basis::of(&record)?);
    let flagged = (!trusts(&puzzle, options.trust_flags)).then(|| puzzle.clone());
    if flagged.is_some() {
        puzzle = puzzle.without_flags();
    }
    let mut grid = match chances_in_view(&puzzle, &basis.cut, options.density, budget) {
        Ok(grid) => grid,
        // A correction would take the cut sides for edges.
        Err(Error::Impossible(conflict)) if !basis.cut.is_empty() => {
            return Ok(Report {
                outcome: Outcome::Impossible(Impossible::uncorrected(puzzle, conflict).into()),
                basis,
            });
        }
        Err(error) => return Ok(Report { outcome: Outcome::of_error(puzzle, error, budget)?, basis }),
    };
    let certain = |chance: f64| (chance == 0.0 || chance == 1.0).then_some(chance == 1.0);
    if let Some(flagged) = flagged {
        puzzle = basis.sift_flags(flagged, |cell| certain(grid[cell]))?;
    }
    if puzzle.rules() == Rules::Mines && puzzle.total().is_none() && options.density.is_none() {
        grid = grid.map(|&chance| certain(chance).map_or(f64::NAN, f64::from));
    }
    let (odds, mut shortfall) = (Odds::new(&puzzle, grid), None);
    let counted = (options.exact && basis.cut.is_empty()).then(|| count_layouts(&puzzle, budget)).transpose();
    let layouts = Shortfall::unless_cut(counted, &mut shortfall)?.flatten();
    let verdict = if odds.is_unique() { Solvability::Unique } else { Solvability::Multiple };
    let chances = Chances { puzzle, verdict, safest_guess: odds.safest_guess(), odds, layouts, shortfall };
    Ok(Report { outcome: Outcome::Answered(chances), basis })
}

/// The chances of the puzzle's own cells, with a line of unseen ones beyond each side that is `cut`.
fn chances_in_view(
    puzzle: &Puzzle,
    cut: &[Side],
    density: Option<f64>,
    budget: &Budget,
) -> Result<Grid<f64>> {
    if cut.is_empty() {
        return chances(puzzle, density, budget);
    }
    let [top, bottom, left, right] =
        [Side::Top, Side::Bottom, Side::Left, Side::Right].map(|side| usize::from(cut.contains(&side)));
    let in_view = |at: Pos| Pos::new(at.row.wrapping_sub(top), at.col.wrapping_sub(left));
    let (clues, marks) = (puzzle.clues(), puzzle.marks());
    let clues = Grid::from_fn(clues.rows() + top + bottom, clues.cols() + left + right, |at| {
        *clues.get(in_view(at))?
    });
    let marks = Grid::from_fn(marks.rows() + top + bottom, marks.cols() + left + right, |at| {
        *marks.get(in_view(at))?
    });
    match chances(&Puzzle::new(puzzle.rules(), clues)?.with_marks(marks)?, density, budget) {
        Ok(grid) => {
            Ok(Grid::from_fn(puzzle.rows(), puzzle.cols(), |at| grid[Pos::new(at.row + top, at.col + left)]))
        }
        Err(Error::Impossible(mut conflict)) => {
            conflict.clues.iter_mut().chain(&mut conflict.marks).for_each(|at| *at = in_view(*at));
            Err(Error::Impossible(conflict))
        }
        Err(error) => Err(error),
    }
}

impl Chances {
    /// Whether this is a game in which no click is safe, so that [`guess`](super::guess()) can do better than
    /// the safest guess.
    pub fn calls_for_a_guess(&self) -> bool {
        self.puzzle.rules() == Rules::Mines && self.puzzle.total().is_some() && self.safest_guess.is_some()
    }

    /// Whether some cells have no odds, for want of a total or a density.
    pub fn lacks_total(&self) -> bool {
        self.odds.grid().cells().iter().any(|chance| chance.is_nan())
    }

    /// What an empty and a filled cell are called in a list.
    fn names(&self) -> [&'static str; 2] {
        if self.puzzle.rules() == Rules::Mines { ["Safe", "Certain mines"] } else { ["Empty", "Filled"] }
    }
}

impl Answer for Chances {
    fn heading(&self) -> String {
        match (self.odds.certainly_empty().len(), self.names()[0].to_lowercase()) {
            (0, _) if self.odds.is_unique() => "Every cell is certain".into(),
            (0, kind) => format!("No cell is certainly {kind}"),
            (count, kind) => plural(count, &format!("{kind} cell")),
        }
    }

    /// The safe cells and certain mines; and where no cell is safe, the safest.
    fn summary(&self) -> Vec<String> {
        let ([empty, filled], odds) = (self.names(), &self.odds);
        let mut lines = Vec::from_iter(named_cells(empty, &odds.certainly_empty()));
        lines.extend(named_cells(filled, &odds.certainly_filled()));
        lines.extend(self.safest_guess.map(|cell| {
            let (kind, chance) = (empty.to_lowercase(), Percent(odds.grid()[cell]));
            let risk = if self.puzzle.rules() == Rules::Mines { "a mine" } else { "being filled" };
            format!(
                "No cell is certainly {kind}. The safest guess is {cell}: its chance of {risk} is {chance}."
            )
        }));
        if self.lacks_total() {
            lines.push(
                "Only the certain cells are known: the rest have no odds without the number of mines.".into(),
            );
        } else if lines.is_empty() {
            lines.push("No cell is left to decide.".into());
        }
        lines.extend(self.layouts.iter().map(|layouts| format!("Layouts that fit: {layouts}")));
        lines
    }

    fn text(&self, screen: Screen) -> String {
        let lines = self.summary().into_iter().map(|line| screen.paragraph(&line));
        screen.heat_map(&self.puzzle, &self.odds) + &String::from_iter(lines)
    }

    fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }

    fn places(&self) -> Vec<Pos> {
        self.safest_guess.iter().map(|&cell| self.puzzle.clue_over(cell)).collect()
    }
}

/// Rows of numbers, with null for a cell that has no odds.
impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_seq(self.grid().iter_rows().map(|row| Vec::from_iter(row.iter().copied().map(Chance))))
    }
}

/// A certain cell is written as 0 or 1, without a fraction.
struct Chance(f64);

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == 0.0 || self.0 == 1.0 {
            serializer.serialize_u8(self.0 as u8)
        } else {
            (!self.0.is_nan()).then_some(self.0).serialize(serializer)
        }
    }
}
