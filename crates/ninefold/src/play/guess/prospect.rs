//! Evaluates the position that a click leads to.
//!
//! The constants here shape the search. What its result counts for is a fitted weight of `terms`.

use arrayvec::ArrayVec;

use super::view::{View, cells_of, rounded};
use crate::base::Result;
use crate::base::budget::Meter;
use crate::engine::logic::{Site, Source};

/// The loss of a position with no safe cell, for each unit of risk in its three safest guesses. More than one
/// counts, since a guess that shows nothing is followed by the next.
const RISK_WEIGHTS: [f64; 3] = [0.73, 0.17, 0.39];

/// The parameters of searching one click deeper.
struct Ply {
    /// Its work, against that of a safe click.
    work: f64,
    /// The factor by which the search weight shrinks.
    decay: f64,
    /// The factor on the loss after it, which is below 1 since the click also makes progress.
    discount: f64,
}

const SAFE_CLICK: Ply = Ply { work: 1.0, decay: 0.4, discount: 0.7 };
const GUESS: Ply = Ply { work: 4.0, decay: 0.15, discount: 0.83 };

/// What a position offers the next click. Dead cells, whose numbers are known, count for nothing.
pub(super) struct Prospect<'a> {
    view: &'a View,
    /// How many cells are safe.
    safe: usize,
    /// About the chance that none of them has only safe neighbours, and so opens an area.
    no_opening: f64,
    /// The safe cell that is likeliest to open one, with that chance.
    likeliest: Option<(f64, Site)>,
    /// The least risks on the frontier that are below that of a free cell, least first.
    safest: ArrayVec<(f64, Site), 3>,
    /// The risk of any further guess.
    free: f64,
}

impl<'a> Prospect<'a> {
    pub(super) fn new(view: &'a View) -> Self {
        let (tally, risks) = (&view.tally, &view.risks);
        let free = if tally.free_cells() > 0 { tally.free_chance().min(0.5) } else { 0.5 };
        let mut prospect =
            Self { view, safe: 0, no_opening: 1.0, likeliest: None, safest: ArrayVec::new(), free };
        for site in view.safe.iter().copied().chain(tally.parts().flat_map(cells_of)) {
            let risk = risks[site];
            if risk > 0.0 && risk >= prospect.risk(2) {
                continue;
            }
            let block = tally.logic().around(site).map(|near| risks[near]);
            // A block whose mines never vary in number has a whole number of them on average.
            let mines: f64 = block.iter().sum();
            if (mines - f64::from((mines + 0.5) as u8)).abs() < 1e-9 {
                continue;
            } else if risk == 0.0 {
                let opening: f64 =
                    block.iter().map(|&risk| if risk < 1.0 { 1.0 - risk } else { 1.0 }).product();
                prospect.safe += 1;
                prospect.no_opening *= 1.0 - opening;
                prospect.likeliest =
                    prospect.likeliest.filter(|&(best, _)| best >= opening).or(Some((opening, site)));
            } else {
                prospect.safest.truncate(2);
                let place = prospect.safest.partition_point(|&(less, _)| rounded(less) <= rounded(risk));
                prospect.safest.insert(place, (risk, site));
            }
        }
        prospect
    }

    fn risk(&self, rank: usize) -> f64 {
        self.safest.get(rank).map_or(self.free, |&(risk, _)| risk)
    }

    pub(super) fn has_safe_cell(&self) -> bool {
        self.safe > 0
    }

    /// About the chance that the safe cells run out.
    pub(super) fn scarcity(&self) -> f64 {
        self.no_opening / (1 + self.safe) as f64
    }

    /// The estimated fraction of wins lost here, against a position with plenty of safe cells.
    ///
    /// This is a selective expectimax search. A node is expanded while its static loss times `search_weight` exceeds
    /// the work of doing so. The weight is split among outcomes by their probability and decays with each ply, so the
    /// likely lines are searched deepest.
    pub(super) fn loss(&self, search_weight: f64, meter: &mut Meter) -> Result<f64> {
        let cost: f64 = RISK_WEIGHTS.iter().enumerate().map(|(rank, weight)| weight * self.risk(rank)).sum();
        let static_loss = self.scarcity() * cost;
        let next = if self.has_safe_cell() { SAFE_CLICK } else { GUESS };
        if search_weight * static_loss <= next.work {
            return Ok(static_loss);
        }
        let mut least = None;
        for site in self.next_clicks() {
            let (mut loss, bar) = (self.view.risks[site], least.unwrap_or(f64::MAX));
            if loss < bar {
                self.view.each_outcome(site, meter, |chance, after, meter| {
                    loss += chance * Prospect::new(after).loss(search_weight * next.decay * chance, meter)?;
                    Ok(loss < bar)
                })?;
                least = Some(loss.min(bar));
            }
        }
        Ok(least.map_or(static_loss, |loss| next.discount * loss))
    }

    /// A safe cell, or else the safest guesses and the free cell with the fewest neighbours.
    fn next_clicks(&self) -> ArrayVec<Site, 4> {
        if let Some((_, site)) = self.likeliest {
            return ArrayVec::from_iter([site]);
        }
        let (logic, free) = (self.view.logic(), self.view.tally.free_chance());
        let free = logic.undecided_cells().filter(|&site| self.view.risks[site] == free);
        let corner = free.min_by_key(|&site| logic.open_count(Source::Clue(site)));
        self.safest.iter().map(|&(_, site)| site).chain(corner).collect()
    }
}
