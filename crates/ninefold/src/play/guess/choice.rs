//! Chooses a guess: by exact search where a region allows it, and otherwise by looking ahead.

use super::ahead::{Ahead, Evaluation};
use super::effort::Allowance;
use super::endgame::{Endgame, Halt, MOST_CELLS};
use super::region::Region;
use super::view::View;
use crate::base::budget::Meter;
use crate::base::{Error, Result};
use crate::engine::logic::Site;

/// Every effort searches a region of this many layouts, with work that no game has been seen to need.
const FEW_LAYOUTS: f64 = 1000.0;
const AMPLE_WORK: u64 = 1 << 30;
/// Looking ahead cannot tell clicks apart whose scores are closer than this.
const CLEARLY_WORSE: f64 = 0.985;

/// A region whose game tree has been searched.
pub(super) struct SolvedRegion {
    endgame: Endgame,
    pub(super) site: Site,
    pub(super) wins: usize,
}

impl SolvedRegion {
    /// `None` if the region is beyond the allowance.
    pub(super) fn new(
        view: &View,
        region: &Region,
        allowance: &Allowance,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let layouts = region.layouts.round();
        if layouts > allowance.layouts.max(FEW_LAYOUTS) || region.cells.len() > MOST_CELLS {
            return Ok(None);
        }
        let work = if layouts <= FEW_LAYOUTS { AMPLE_WORK } else { allowance.search_work };
        in_bounds(Endgame::new(view, region, work, meter).and_then(|mut endgame| {
            let (site, wins) = endgame.best(meter)?;
            Ok(Self { endgame, site, wins })
        }))
    }

    pub(super) fn layouts(&self) -> usize {
        self.endgame.layouts()
    }

    /// How many layouts another of the region's clicks wins, unless the work runs out.
    pub(super) fn wins_after(&mut self, site: Site, meter: &mut Meter) -> Result<Option<usize>> {
        if site == self.site { Ok(Some(self.wins)) } else { in_bounds(self.endgame.wins_after(site, meter)) }
    }

    /// Whether safe clicks could change the odds of one of the region's cells.
    pub(super) fn is_informed(&self, site: Site) -> bool {
        self.endgame.is_informed(site)
    }

    /// The chance of clearing the region.
    pub(super) fn chance(&self) -> f64 {
        self.wins as f64 / self.endgame.layouts() as f64
    }
}

/// `None` where a search ran out of work or memory, since looking ahead needs little of either.
fn in_bounds<T>(outcome: Result<T, Halt>) -> Result<Option<T>> {
    match outcome {
        Ok(found) => Ok(Some(found)),
        Err(Halt::OutOfWork | Halt::Failed(Error::OutOfMemory)) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// The best click of one region.
pub(super) enum Choice<'a> {
    Searched(SolvedRegion),
    /// The clicks that were weighed, best first. With no work to spare, there are none.
    Weighed(Ahead<'a>, Vec<Evaluation>),
}

impl<'a> Choice<'a> {
    /// For a view with no safe cell.
    pub(super) fn new(
        view: &'a View,
        region: &Region,
        allowance: &Allowance,
        meter: &mut Meter,
    ) -> Result<Self> {
        if let Some(solved) = SolvedRegion::new(view, region, allowance, meter)? {
            return Ok(Self::Searched(solved));
        }
        Self::weighed(view, region.cells.clone(), allowance, meter)
    }

    /// The best of these uncertain cells, by looking ahead.
    pub(super) fn weighed(
        view: &'a View,
        cells: Vec<Site>,
        allowance: &Allowance,
        meter: &mut Meter,
    ) -> Result<Self> {
        let ahead = Ahead::new(view, cells, allowance, meter)?;
        let evaluations = ahead.best(meter)?;
        Ok(Self::Weighed(ahead, evaluations))
    }

    /// Whether it is clearly better than another click of its region.
    pub(super) fn beats(&mut self, view: &View, other: Site, meter: &mut Meter) -> Result<bool> {
        let best = self.site();
        Ok(match self {
            _ if best == other => false,
            Self::Searched(solved) => solved.wins_after(other, meter)?.is_some_and(|wins| wins < solved.wins),
            Self::Weighed(_, weighed) if weighed.is_empty() => {
                view.safety(other) < CLEARLY_WORSE * view.safety(best)
            }
            Self::Weighed(ahead, _) => ahead.is_below(other, best, CLEARLY_WORSE, meter)?,
        })
    }

    pub(super) fn site(&self) -> Site {
        match self {
            Self::Searched(solved) => solved.site,
            Self::Weighed(ahead, evaluations) => {
                evaluations.first().map_or_else(|| ahead.safest(), |best| best.site)
            }
        }
    }
}
