//! Exact odds, by counting the layouts that fit.
//!
//! Deduction settles what it can. The cells that clues still speak of fall into components (`frontier`).
//! Each is taken in a narrow order (`order`), which makes its layouts the paths through a small graph
//! (`diagram`), and those are counted (`paths`). Only the total ties the components together (`total`).

mod diagram;
mod frontier;
mod meter;
mod order;
mod paths;
mod total;
mod weight;

use std::fmt;

use num_bigint::BigUint;

use self::diagram::{Diagram, Step};
use self::frontier::Frontier;
use self::meter::Meter;
use self::paths::Paths;
use self::total::{Remainder, Shares};
use self::weight::{Series, Weight, Wide, dot};
use crate::logic::{Logic, Source};
use crate::{Budget, Error, Grid, Level, Puzzle, Result};

/// Each cell's probability of being filled, from [`odds`].
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    grid: Grid<f64>,
}

impl Odds {
    /// The probabilities, in a grid as large as the solution. Each is within 10⁻⁹ of the truth, and is
    /// exactly 0 or 1 where, and only where, the cell is certain.
    pub fn grid(&self) -> &Grid<f64> {
        &self.grid
    }

    /// Whether only one layout fits, so that every cell is certain.
    pub fn is_unique(&self) -> bool {
        self.grid.cells().iter().all(|&chance| chance == 0.0 || chance == 1.0)
    }
}

/// An exact number of layouts, from [`count_layouts`]. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayoutCount(BigUint);

impl fmt::Display for LayoutCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Each cell's probability of being filled, when all layouts that fit the clues, the marks and the total
/// are equally likely.
///
/// ```
/// use ninefold::{Budget, Grid, Puzzle, Rules};
///
/// // One mine is beside the clue, so the other is in one of the last four cells.
/// let position = Puzzle::new(Rules::Mines, Grid::from_rows([".1....."])?)?.with_total(2);
/// let odds = ninefold::odds(&position, &Budget::default())?;
/// assert_eq!(odds.grid().cells(), [0.5, 0.0, 0.5, 0.25, 0.25, 0.25, 0.25]);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::Impossible`] if no layout fits. [`Error::OutOfMemory`] for a position too wide to count
/// within the budget, and [`Error::Stopped`].
pub fn odds(puzzle: &Puzzle, budget: &Budget) -> Result<Odds> {
    let mut meter = Meter::new(budget);
    if let Some(position) = Position::new(puzzle, &mut meter)?
        && let Some(grid) = position.chances(&mut meter)?
    {
        return Ok(Odds { grid });
    }
    Err(Error::Impossible(crate::search::conflict(puzzle, budget)))
}

/// How many layouts fit the clues, the marks and the total: 0 if the puzzle is impossible.
///
/// ```
/// use ninefold::{Budget, Grid, Puzzle, Rules};
///
/// let unopened = Puzzle::new(Rules::Mines, Grid::from_fn(9, 9, |_| None))?.with_total(10);
/// assert_eq!(ninefold::count_layouts(&unopened, &Budget::default())?.to_string(), "1878392407320");
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::OutOfMemory`] for a position too wide to count within the budget, and [`Error::Stopped`].
pub fn count_layouts(puzzle: &Puzzle, budget: &Budget) -> Result<LayoutCount> {
    let mut meter = Meter::new(budget);
    match Position::new(puzzle, &mut meter)? {
        Some(position) => position.layouts(&mut meter).map(LayoutCount),
        None => Ok(LayoutCount(BigUint::ZERO)),
    }
}

/// A puzzle made ready for counting.
struct Position {
    logic: Logic,
    diagrams: Vec<Diagram>,
    rest: Remainder,
    has_total: bool,
}

impl Position {
    /// `None` if it shows already that no layout fits.
    fn new(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Self>> {
        // The propagator, the frontier's table and the answer.
        meter.hold((puzzle.rows() + 7).saturating_mul(puzzle.cols() + 4).saturating_mul(32))?;
        let Ok(mut logic) = Logic::new(puzzle) else { return Ok(None) };
        loop {
            meter.work(32)?;
            match logic.find(Level::Advanced) {
                Ok(Some(deduction)) => logic.apply(deduction, |_, _| {}),
                Ok(None) => break,
                Err(_) => return Ok(None),
            }
        }
        let (mut frontier, mut diagrams) = (Frontier::new(&logic), Vec::new());
        while let Some(component) = frontier.next_component() {
            let order = order::narrow_order(component, meter)?;
            let Some(diagram) = Diagram::new(component, &order, meter)? else { return Ok(None) };
            diagrams.push(diagram);
        }
        let cells = logic.open_count(Source::Total);
        let free = cells - diagrams.iter().map(Diagram::cells).sum::<usize>();
        let rest = Remainder { filled: logic.need(Source::Total).max(0) as usize, free, cells };
        Ok(Some(Self { logic, diagrams, rest, has_total: puzzle.total().is_some() }))
    }

    fn layouts(&self, meter: &mut Meter) -> Result<BigUint> {
        let count = |diagram| Ok(Paths::count(diagram, self.has_total, false, meter)?.layouts);
        let parts: Vec<Series<BigUint>> = self.diagrams.iter().map(count).collect::<Result<_>>()?;
        if self.has_total {
            return total::layouts(&parts, self.rest, meter);
        }
        // Without a total every layout counts as filling nothing, and each free cell doubles them.
        let frontier = Remainder { filled: 0, free: 0, cells: self.rest.cells - self.rest.free };
        Ok(total::layouts(&parts, frontier, meter)? << self.rest.free)
    }

    /// `None` if the total cannot be met.
    fn chances(&self, meter: &mut Meter) -> Result<Option<Grid<f64>>> {
        let count = |diagram| FloatPaths::count(diagram, self.has_total, meter);
        let paths: Vec<FloatPaths> = self.diagrams.iter().map(count).collect::<Result<_>>()?;
        let shares = if self.has_total {
            total::share(&paths.iter().map(FloatPaths::layouts).collect::<Vec<_>>(), self.rest, meter)?
        } else {
            Some(Shares { outside: vec![vec![Wide::of(1)]; paths.len()], free_chance: 0.5 })
        };
        let Some(Shares { outside, free_chance }) = shares else { return Ok(None) };
        let mut grid = self.logic.marks().map(|mark| mark.map_or(free_chance, f64::from));
        for ((diagram, paths), outside) in self.diagrams.iter().zip(paths).zip(outside) {
            paths.chances(diagram, outside, meter, |step, chance| {
                step.sites.iter().for_each(|&site| grid[self.logic.cell_pos(site as usize)] = chance);
            })?;
        }
        Ok(Some(grid))
    }
}

/// Paths counted in the fastest float that holds them.
enum FloatPaths {
    Plain(Paths<f64>),
    Wide(Paths<Wide>),
}

impl FloatPaths {
    /// With no more layouts than this, raising an outside weight to the least float changes no odds.
    const MOST_PLAIN: f64 = 1e280;

    fn count(diagram: &Diagram, by_number: bool, meter: &mut Meter) -> Result<Self> {
        let plain = Paths::<f64>::count(diagram, by_number, true, meter)?;
        if plain.layouts.weights.iter().sum::<f64>() < Self::MOST_PLAIN {
            return Ok(Self::Plain(plain));
        }
        plain.discard(meter);
        Paths::count(diagram, by_number, true, meter).map(Self::Wide)
    }

    fn layouts(&self) -> Series<Wide> {
        match self {
            Self::Plain(Paths { layouts, .. }) => {
                Series { least: layouts.least, weights: layouts.weights.iter().map(|&n| n.into()).collect() }
            }
            Self::Wide(paths) => paths.layouts.clone(),
        }
    }

    fn chances(
        self,
        diagram: &Diagram,
        outside: Vec<Wide>,
        meter: &mut Meter,
        found: impl FnMut(&Step, f64),
    ) -> Result<()> {
        let own = self.layouts().weights;
        match self {
            Self::Plain(paths) => {
                // Scaled so that all layouts weigh 1 together. The backward pass multiplies only by whole
                // numbers, so no weight that is above zero here can underflow there.
                let whole = dot(&own, &outside);
                let scaled =
                    |(own, outside): (Wide, Wide)| if own.is_zero() { 0.0 } else { outside.share_of(whole) };
                paths.chances(diagram, own.into_iter().zip(outside).map(scaled).collect(), meter, found)
            }
            Self::Wide(paths) => paths.chances(diagram, outside, meter, found),
        }
    }
}
