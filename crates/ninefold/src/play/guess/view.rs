//! All that a player can know of a position: its count, and every cell's risk.

use arrayvec::ArrayVec;

use super::answer::Candidate;
use crate::base::budget::Meter;
use crate::base::sort::Sort;
use crate::base::{Budget, Error, Pos, Puzzle, Result};
use crate::engine::logic::{Logic, Site};
use crate::reason::odds::{Part, Tally};

/// For the risks, and for the copies and tables that looking ahead makes.
const BYTES_PER_SITE: usize = 80;
/// Numbers that together are less likely than this are not looked at.
const RARE: f64 = 0.004;

pub(crate) struct View {
    pub(crate) tally: Tally,
    /// By site, the chance that an undecided cell is a mine. It is 0 for all others.
    pub(super) risks: Vec<f64>,
    /// The covered cells that are certainly safe, row by row.
    pub(crate) safe: Vec<Site>,
}

impl View {
    /// A view in which every undecided cell is uncertain. It is the same, to the last bit, whichever
    /// deductions the caller has made and passes as `deduced`.
    pub(crate) fn new<'a>(
        puzzle: &Puzzle,
        mut deduced: Option<Logic>,
        budget: &Budget<'a>,
    ) -> Result<(Self, Meter<'a>)> {
        loop {
            let Some((tally, mut meter)) = Tally::new(puzzle, deduced.take(), budget)? else {
                return Err(Error::Impossible(crate::engine::search::conflict(puzzle, budget)));
            };
            let logic = tally.logic();
            meter.hold(logic.sites().saturating_mul(BYTES_PER_SITE))?;
            let risks = risks(&tally, &mut meter)?;
            let certain = certain(&tally, &risks);
            if certain.is_empty() {
                let safe = safe_cells(puzzle, logic);
                return Ok((Self { tally, risks, safe }, meter));
            }
            let logic = deduced.insert(tally.into_logic());
            certain.into_iter().for_each(|(site, mine)| logic.set_cell(site, Some(mine)));
        }
    }

    /// Tells `found` the chance of each number that a cell may show and the position that follows, the likely
    /// ones first, for as long as it returns true. In those positions, the cells that only counting shows to
    /// be certain are left undecided.
    pub(super) fn each_outcome(
        &self,
        site: Site,
        meter: &mut Meter,
        mut found: impl FnMut(f64, &Self, &mut Meter) -> Result<bool>,
    ) -> Result<()> {
        let (logic, others) = (self.logic(), || self.logic().open_cells(site).filter(|&near| near != site));
        let known = logic.around(site).iter().filter(|&&near| logic.cell(near) == Some(true)).count();
        let expected: f64 = others().map(|near| self.risks[near]).sum();
        let mut numbers: ArrayVec<usize, 9> = (0..=others().count()).collect();
        numbers.order_by_key(|&mines| rounded((mines as f64 - expected).abs()));
        let mut left = 1.0 - self.risks[site];
        for number in numbers {
            let goes_on = meter.briefly(|meter| {
                let mut safe: Vec<Site> = self.safe.iter().copied().filter(|&other| other != site).collect();
                let clue = Some((site, (known + number) as u8));

                let Some(tally) = self.tally.suppose(&[(site, false)], clue, meter, Some(&mut safe))? else {
                    return Ok(true);
                };
                let chance = tally.share_of(&self.tally);
                left -= chance;
                found(chance, &Self { risks: risks(&tally, meter)?, tally, safe }, meter)
            })?;
            if !goes_on || left < RARE {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn logic(&self) -> &Logic {
        self.tally.logic()
    }

    pub(crate) fn pos(&self, site: Site) -> Pos {
        self.logic().cell_pos(site)
    }

    /// The chance that a cell is no mine. Rounding never makes a guess look certain.
    pub(crate) fn safety(&self, site: Site) -> f64 {
        self.logic().cell(site).map_or((1.0 - self.risks[site]).min(1f64.next_down()), |mine| (!mine).into())
    }

    /// The sum of every cell's variance.
    pub(super) fn variance(&self) -> f64 {
        let of = |risk: f64| risk * (1.0 - risk);
        let frontier: f64 = self.tally.parts().flat_map(cells_of).map(|site| of(self.risks[site])).sum();
        frontier + self.tally.free_cells() as f64 * of(self.tally.free_chance())
    }

    pub(super) fn candidate(&self, site: Site, win: Option<f64>) -> Candidate {
        Candidate { click: self.pos(site), safety: self.safety(site), win }
    }

    /// These cells, safest first, and otherwise in their order.
    pub(super) fn by_safety(&self, cells: &[Site]) -> Vec<Site> {
        let mut cells = cells.to_vec();
        cells.order_by_key(|&site| rounded(self.risks[site]));
        cells
    }

    /// The first of the safest of these cells, of which there is at least one.
    pub(super) fn safest(&self, cells: &[Site]) -> Site {
        cells.iter().copied().min_by_key(|&site| rounded(self.risks[site])).unwrap_or_default()
    }
}

/// The cells that `logic` has found safe and the puzzle does not give, row by row.
pub(super) fn safe_cells(puzzle: &Puzzle, logic: &Logic) -> Vec<Site> {
    let mut safe = Vec::new();
    for (row, (clues, marks)) in puzzle.clues().iter_rows().zip(puzzle.marks().iter_rows()).enumerate() {
        let first = logic.cell_site(Pos::new(row, 0));
        let cells = clues.iter().zip(marks).zip(&logic.cells()[first..][..clues.len()]);
        let are_safe =
            cells.map(|((clue, mark), &cell)| clue.is_none() & mark.is_none() & (cell == Some(false)));
        // Few rows of a large board have any, and a fold with no early exit is vectorised.
        if are_safe.clone().fold(false, |any, is_safe| any | is_safe) {
            safe.extend((first..).zip(are_safe).filter(|&(_, is_safe)| is_safe).map(|(site, _)| site));
        }
    }
    safe
}

/// The undecided cells of a component.
pub(super) fn cells_of(part: &Part) -> impl Iterator<Item = Site> {
    part.diagram.steps.iter().flat_map(|step| &step.sites).map(|&site| site as Site)
}

/// A chance as a key, in which those that differ by rounding alone are equal.
pub(super) fn rounded(chance: f64) -> i64 {
    (chance * 1e12 + 0.5) as i64
}

/// By site, the chance that an undecided cell is a mine, and 0 for all others.
pub(super) fn risks(tally: &Tally, meter: &mut Meter) -> Result<Vec<f64>> {
    let free = tally.free_chance();
    let mut risks: Vec<f64> =
        tally.logic().cells().iter().map(|cell| if cell.is_none() { free } else { 0.0 }).collect();
    tally.chances(meter, |site, chance| risks[site] = chance)?;
    Ok(risks)
}

/// The undecided cells that counting shows to be certain, and whether each is a mine.
pub(super) fn certain(tally: &Tally, risks: &[f64]) -> Vec<(Site, bool)> {
    let is_certain = |risk: f64| risk == 0.0 || risk == 1.0;
    let mut cells: Vec<Site> = if is_certain(tally.free_chance()) {
        tally.logic().undecided_cells().collect()
    } else {
        tally.parts().flat_map(cells_of).collect()
    };
    cells.retain(|&site| is_certain(risks[site]));
    cells.sort_unstable();
    cells.into_iter().map(|site| (site, risks[site] == 1.0)).collect()
}
